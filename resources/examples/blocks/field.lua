-- The one big loop. However far the miner walks, it holds the same objects and the same three maps.
local hands = require("lib.hands")
local hud = require("lib.hud")
local miner = require("lib.miner")
local pool = require("lib.pool")
local sky = require("lib.sky")
local terrain = require("lib.terrain")

local seed, hero

local function save()
  store.put("miner", {seed = seed, x = hero.x, y = hero.y})
  pool.save()
end

function init()
  local saved = store.get("miner") or {seed = math.random(1 << 30), x = 3}
  seed = saved.seed
  hero = miner.spawn(saved.x, saved.y or terrain.surface(seed, 0) * 16 - 14)
  pool.open(seed)
  pool.centre_on(hero.x)
  hands.give_to(hero)
  sky.hang()
  world.camera.follow, world.camera.lag = hero, 0.1
  world.camera.bounds = {x = -1e12, y = -1000, w = 2e12, h = 1000 + terrain.ROWS * 16}
  world.camera:jump()
  every(30, save)
  sound.music("sound/pasture.ogg", 0.4)
end

function update(dt)
  hands.work(dt)
end

function after_physics()
  local column, row = pool.cell_of(hero)
  pool.centre_on(hero.x)
  sky.follow_camera()
  vars.east, vars.depth = column, row + 1 - terrain.surface(seed, column)
end

function draw()
  hands.draw()
  hud.draw()
end

event, pause, finish = hands.notice, save, save
