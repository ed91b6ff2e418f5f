-- What the objects of a map do, by their class. Their pictures, animations and boxes are in maps/things.tsx.
-- A thing's `meet` is called when the hero touches it.
local effects = require("lib.effects")

local things = {}

local function pop(thing, noise, color)
  effects.play(noise)
  effects.burst(thing, color, 6)
  thing:remove()
end

local function fight(foe, hero)
  if not hero:is_falling_on(foe) then return hero:hurt() end
  if foe.tag == "drop" then kept.hero.drops_stomped = kept.hero.drops_stomped + 1 end
  pop(foe, "stomp", foe.properties.splash)
  hero:bounce(260)
end

function things.coin(coin)
  function coin:meet()
    pop(self, "coin", "#ffd25e")
    signal("coin")
  end
end

function things.glass(glass) -- a lantern glass, which takes one hit
  function glass:meet()
    pop(self, "glass", "#7fdbe0")
    kept.hero.has_glass = true
  end
end

function things.drop(drop) -- a raindrop, which turns at walls and ledges
  drop.meet = fight
  local heading = -1
  every(0.1, function()
    if world.traits(drop).removed then return end
    local ahead = drop.x + 5 + 9 * heading
    if world.solid_in(ahead, drop.y, 1, 1) or not world.solid_in(ahead, drop.y + 12, 1, 1) then heading = -heading end
    drop.vx = 26 * heading
  end)
end

function things.moth(moth) -- it flutters up and down
  moth.meet = fight
  function moth:update() self.vy = 50 * math.cos(2 * clock()) end
end

function things.spikes(spikes)
  function spikes:meet(hero) hero:hurt() end
end

function things.spring(spring)
  function spring:meet(hero)
    if not hero:is_falling_on(self) then return end
    effects.play("spring")
    hero:bounce(450)
  end
end

function things.raft(raft) -- it ferries the hero four tiles to the right and back
  raft.vx = 32
  every(2, function() raft.vx = -raft.vx end)
end

function things.goal(lamp)
  -- It cannot be jumped over: its box reaches the sky.
  local finish = world.spawn({x = lamp.x + lamp.w / 2, y = -200, w = 8, h = lamp.y + lamp.h + 200}, {visible = false})
  function finish:meet(hero)
    self:remove()
    hero:rest()
    world.traits(lamp).frame = 1
    kept.hero.lamps_lit = kept.hero.lamps_lit + 1
    effects.play("lit")
    effects.burst({x = lamp.x, y = lamp.y, w = lamp.w, h = 20}, "#ffd25e", 20)
    after(1.2, function() signal("cleared") end)
  end
end

return things
