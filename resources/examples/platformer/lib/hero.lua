-- Wick, the candle. Speeds are in pixels a second.
local effects = require("lib.effects")

local SPEED, GRIP, GRAVITY, JUMP, FASTEST_FALL = 110, 800, 900, 320, 340
local COYOTE_TIME = 0.1 -- a jump still works this long after leaving a ledge,
local JUMP_BUFFER = 0.1 -- and when it is pressed this long before landing
local IDLE, RUN = {first = 0, count = 2, fps = 5}, {first = 2, count = 4, fps = 12}
local LEAP, SNUFFED = {first = 6}, {first = 7}

local hero, traits, glow, bounds
local on_ground_at, jump_pressed_at, safe_until = 0, -1, 0
local jumping, feet_before = false, 0

local function run(dt)
  local heading = (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0)
  hero.vx = hero.vx + math.max(-GRIP * dt, math.min(GRIP * dt, heading * SPEED - hero.vx))
  if heading ~= 0 then traits.flip_x = heading < 0 end
end

local function jump(now)
  if input.pressed("jump") then jump_pressed_at = now end
  if now - jump_pressed_at < JUMP_BUFFER and now - on_ground_at < COYOTE_TIME then
    hero.vy, jumping, jump_pressed_at, on_ground_at = -JUMP, true, -1, -1
    effects.play("jump")
  elseif jumping and not input.held("jump") then -- letting go early makes a short hop
    hero.vy, jumping = math.max(hero.vy, -JUMP / 3), false
  end
  hero.vy = math.min(hero.vy, FASTEST_FALL)
end

local function enter_pipe()
  local ground = traits.ground
  if ground and ground.properties.leads_to then
    effects.play("pipe")
    signal(ground.properties.leads_to)
  end
end

local function rest()
  hero.update, hero.touch, hero.after_physics, hero.vx = nil, nil, nil, 0
  traits.animation, traits.visible = IDLE, true
  glow.color = "#00000000"
end

local function die()
  rest()
  traits.animation, traits.ghost, hero.vy = SNUFFED, true, -260
  kept.hero.has_glass = false
  world.camera.follow = nil
  effects.play("snuff")
  after(1.1, function() signal("died") end)
end

local function hurt()
  if clock() < safe_until then return end
  if not kept.hero.has_glass then return die() end
  kept.hero.has_glass, safe_until = false, clock() + 1.5
  effects.play("shatter")
  effects.burst(hero, "#7fdbe0", 12)
end

local function update(_, dt)
  feet_before = hero.y + hero.h
  run(dt)
  jump(clock())
  if input.pressed("down") then enter_pipe() end
end

local function after_physics()
  local now, standing = clock(), traits.blocked_down and hero.vy >= 0
  if standing and now - on_ground_at > 0.3 then
    effects.play("land")
    effects.burst({x = hero.x, y = hero.y + hero.h, w = hero.w, h = 0}, "#d9c3a5", 3)
  end
  if standing then on_ground_at = now end
  hero.x = math.max(0, math.min(bounds.w - hero.w, hero.x))
  traits.animation = not standing and LEAP or hero.vx ~= 0 and RUN or IDLE
  traits.visible = now >= safe_until or now % 0.16 < 0.1
  glow.x, glow.y, glow.color = hero.x - 8, hero.y - 7, kept.hero.has_glass and "#7fdbe070" or "#ffd25e20"
  if hero.y > bounds.h then die() end
end

local function spawn(start, level_bounds)
  bounds = level_bounds
  glow = world.spawn({x = start.x - 4, y = start.y - 4, w = 24, h = 24}, {round = true, ghost = true, layer = 2})
  hero = world.spawn({
    x = start.x + 4, y = start.y + 3, w = 8, h = 13, ay = GRAVITY, image = "art/wick.png",
    update = update, after_physics = after_physics, hurt = hurt, rest = rest,
  }, {frame_w = 16, layer = 2, picture = {x = -4, y = -6, w = 16, h = 20}})
  traits = world.traits(hero)

  function hero:touch(other)
    if other.meet then other:meet(self) end
  end
  function hero:is_falling_on(other) return self.y + self.h > feet_before and feet_before <= other.y + 5 end
  function hero:bounce(speed) self.vy, jumping, on_ground_at = -speed, false, -1 end
  return hero
end

return {spawn = spawn}
