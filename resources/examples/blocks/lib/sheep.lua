-- A sheep keeps to its own chunk. Its object is lent to another sheep when that chunk leaves the pool.
local sheep = {}

local SPEED, HEIGHT = 18, 12

local function show(one)
  local traits = world.traits(one)
  if one.heading ~= 0 then traits.flip_x = one.heading < 0 end
  traits.animation = {first = one.shorn and 2 or 0, count = one.heading == 0 and 1 or 2, fps = 5}
end

local function think(one)
  if math.random() < 0.25 then one.heading = math.random(-1, 1) end
  if one.x < one.west + 16 then one.heading = 1 elseif one.x > one.east - 32 then one.heading = -1 end
  local traits = world.traits(one)
  if traits.blocked_down and one.vx == 0 and world.solid_in(one.x + one.heading, one.y, one.w, 1) then one.vy = -190 end
  one.vx = one.heading * SPEED
  show(one)
end

function sheep.spawn()
  local one = world.spawn({tag = "sheep", image = "art/sheep.png", w = 12, h = HEIGHT, ay = 800},
    {frame_w = 16, layer = 1, picture = {x = -2, y = -3, w = 16, h = 16}})
  every(0.3, function() think(one) end)
  return one
end

function sheep.shear(one)
  one.shorn = true
  show(one)
end

function sheep.lamb(x, ground) return {x = x + 2, y = ground - HEIGHT, heading = 0, shorn = false} end

function sheep.pack(one) return {x = one.x, y = one.y, heading = one.heading, shorn = one.shorn} end

function sheep.unpack(one, state, west, east)
  world.teleport(one, state.x, state.y)
  one.vx, one.vy, one.heading, one.shorn, one.west, one.east = 0, 0, state.heading, state.shorn, west, east
  show(one)
end

return sheep
