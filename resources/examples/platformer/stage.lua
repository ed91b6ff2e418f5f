-- Every stage, and the coin room. `params` say which; the graph says where each signal leads.
local hero = require("lib.hero")
local hud = require("lib.hud")
local scenery = require("lib.scenery")
local things = require("lib.things")
local level = require("levels." .. params.level)

function init()
  local map, width = scenery.build(params.theme, level.map)
  things.populate(map)
  world.camera.bounds = {x = 0, y = 0, w = width, h = scenery.HEIGHT}
  world.camera.follow = hero.spawn(world.objects("start")[1], width)
  world.camera.lag = 0.08
  world.camera:jump()
  sound.music("sound/" .. params.music .. ".ogg", 0.5)
end

function draw()
  hud.status(level.name)
  for column, text in pairs(level.hints or {}) do hud.hint(text, column * scenery.TILE) end
end
