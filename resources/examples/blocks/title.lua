local blocks = require("lib.blocks")
local sky = require("lib.sky")
local terrain = require("lib.terrain")

function init()
  local map = blocks.new_map()
  map:fill(0, 0, table.concat(terrain.generate(7, 0, 30), "\n"))
  world.camera.y = 60
  sky.hang()
  sound.music("sound/pasture.ogg", 0.5)
end

function draw()
  gfx.image("art/logo.png", (gfx.size() - gfx.image_size("art/logo.png")) / 2, 30 + 2 * math.sin(clock()))
end
