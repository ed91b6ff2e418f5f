-- Every stage, and the coin room. `params` say which map; the graph says where each signal leads.
local hero = require("lib.hero")
local hud = require("lib.hud")
local things = require("lib.things")

local name

function init()
  local map = world.load_map(params.map)
  name = map.properties.name
  for _, place in ipairs(map.objects) do
    if place.class == "start" then world.camera.follow = hero.spawn(place, map.bounds) end
    if things[place.class] then things[place.class](place.object) end
  end
  world.camera.bounds = map.bounds
  world.camera.lag = 0.08
  world.camera:jump()
end

function draw()
  hud.status(name)
end
