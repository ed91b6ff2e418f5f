-- What the letters of a level stand for. A thing's `meet` is called when the hero touches it.
local effects = require("lib.effects")

local things = {}
local makers = {}

-- Stands a box on the floor of a cell, inside a picture that is 16 pixels square.
local function place(cell, w, h, animation, fields)
  local margin = (16 - w) / 2
  fields.x, fields.y, fields.w, fields.h = cell.x + margin, cell.y + 16 - h, w, h
  fields.image = "art/things.png"
  local picture = {x = -margin, y = h - 16, w = 16, h = 16}
  return world.spawn(fields, {frame_w = 16, animation = animation, picture = picture, layer = 1})
end

local function pop(thing, noise, color)
  effects.play(noise)
  effects.burst(thing, color, 6)
  thing:remove()
end

local function fight(foe, hero)
  if not hero:is_falling_on(foe) then return hero:hurt() end
  if foe.tag == "drop" then kept.hero.drops_stomped = kept.hero.drops_stomped + 1 end
  pop(foe, "stomp", foe.splash)
  hero:bounce(260)
end

makers["@"] = function(cell) -- the hero's start
  world.spawn({x = cell.x, y = cell.y, tag = "start"}, {visible = false})
end

makers["o"] = function(cell) -- a coin
  local coin = place(cell, 12, 14, {first = 0, count = 4, fps = 8}, {})
  function coin:meet()
    pop(self, "coin", "#ffd25e")
    signal("coin")
  end
end

makers["G"] = function(cell) -- a lantern glass, which takes one hit
  local glass = place(cell, 12, 14, {first = 8}, {})
  function glass:meet()
    pop(self, "glass", "#7fdbe0")
    kept.hero.has_glass = true
  end
end

makers["d"] = function(cell) -- a raindrop, which turns at walls and ledges
  local drop = place(cell, 10, 10, {first = 4, count = 2, fps = 4}, {tag = "drop", splash = "#4596d6", meet = fight})
  local heading = -1
  every(0.1, function()
    if world.traits(drop).removed then return end
    local ahead = drop.x + 5 + 9 * heading
    if world.solid_in(ahead, drop.y, 1, 1) or not world.solid_in(ahead, drop.y + 12, 1, 1) then heading = -heading end
    drop.vx = 26 * heading
  end)
end

makers["m"] = function(cell) -- a moth, which flutters up and down
  local moth = place(cell, 10, 12, {first = 6, count = 2, fps = 8}, {splash = "#d9789a", meet = fight})
  world.traits(moth).ghost = true
  function moth:update() self.vy = 50 * math.cos(2 * clock()) end
end

makers["^"] = function(cell) -- spikes
  place(cell, 10, 5, {first = 10}, {meet = function(_, hero) hero:hurt() end})
end

makers["s"] = function(cell) -- a spring
  local spring = place(cell, 12, 7, {first = 9}, {})
  function spring:meet(hero)
    if not hero:is_falling_on(self) then return end
    effects.play("spring")
    hero:bounce(450)
  end
end

makers["="] = function(cell) -- a raft, which ferries the hero four tiles to the right and back
  local raft = world.spawn({x = cell.x, y = cell.y, w = 32, h = 6, vx = 32, solid = true}, {
    ghost = true, one_way = true, frame_w = 16, frame = 2, picture = {x = 0, y = 0, w = 32, h = 16},
  })
  raft.image = "art/" .. params.theme .. "_tiles.png"
  every(2, function() raft.vx = -raft.vx end)
end

local function pipe(frame, leads_to)
  return function(cell)
    world.spawn({x = cell.x, y = cell.y - 16, image = "art/pipes.png", solid = true, leads_to = leads_to},
      {frame_w = 32, frame = frame})
  end
end
makers["P"], makers["W"] = pipe(0, "pipe"), pipe(1, "warp")

local function goal(image, w, h)
  return function(cell)
    local lamp = world.spawn({x = cell.x, y = cell.y + 16 - h, image = image}, {frame_w = w})
    -- It cannot be jumped over: its box reaches the sky.
    local finish = world.spawn({x = cell.x + w / 2, y = -200, w = 8, h = cell.y + 216}, {visible = false})
    function finish:meet(hero)
      self:remove()
      hero:rest()
      world.traits(lamp).frame = 1
      kept.hero.lamps_lit = kept.hero.lamps_lit + 1
      effects.play("lit")
      effects.burst({x = lamp.x, y = lamp.y, w = w, h = 20}, "#ffd25e", 20)
      after(1.2, function() signal("cleared") end)
    end
  end
end
makers["L"], makers["H"] = goal("art/lamp.png", 16, 48), goal("art/lighthouse.png", 48, 112)

function things.populate(map)
  for letter, make in pairs(makers) do
    for _, cell in ipairs(map:find(letter)) do make(cell) end
  end
end

return things
