-- Digging, shearing and building, at the block that the mouse or the keys aim at.
local blocks = require("lib.blocks")
local pool = require("lib.pool")
local sheep = require("lib.sheep")
local terrain = require("lib.terrain")

local REACH = 4

local hands = {}
local hero, uses_mouse, column, row
local progress, next_knock = 0, 0

local function aim()
  local x, y = pool.cell_of(hero)
  if uses_mouse then
    local mouse_x, mouse_y = world.to_world(input.mouse())
    return math.max(x - REACH, math.min(x + REACH, math.floor(mouse_x / 16))),
      math.max(y - REACH, math.min(y + REACH, math.floor(mouse_y / 16)))
  end
  if input.held("down") then return x, y + 1 end
  if input.held("up") then return x, y - 1 end
  return x + hero.facing, y
end

local function scatter(frame)
  for i = -2, 2 do
    local crumb = world.spawn({x = column * 16 + 6, y = row * 16 + 6, w = 4, h = 4, vx = 25 * i,
      vy = -math.random(60, 130), ay = 600, image = "art/blocks.png"}, {frame_w = 16, frame = frame, ghost = true})
    after(0.35, function() crumb:remove() end)
  end
end

local function shear()
  for _, one in ipairs(world.objects_in(column * 16, row * 16, 16, 16, "sheep")) do
    if not one.shorn then
      sheep.shear(one)
      vars.wool = vars.wool + 2
      scatter(blocks.KINDS.w.frame)
      sound.play("sound/baa.wav")
    end
  end
end

local function dig(kind, dt)
  local too_hard = vars.pick < (kind.pick or 1)
  if clock() >= next_knock then
    next_knock = clock() + 0.18
    sound.play(too_hard and "sound/clink.wav" or "sound/chip.wav", {pitch = 0.9 + math.random() / 5})
  end
  if too_hard then return end
  progress = progress + dt * vars.pick / kind.seconds
  if progress < 1 then return end
  progress = 0
  pool.clear(column, row)
  if kind.gives then vars[kind.gives] = vars[kind.gives] + 1 end
  scatter(kind.frame)
  sound.play("sound/crumble.wav")
end

local function build()
  if vars[vars.holding] == 0 or #world.objects_in(column * 16, row * 16, 16, 16) > 0 then return end
  vars[vars.holding] = vars[vars.holding] - 1
  pool.set(column, row, blocks.tile_of(vars.holding))
  sound.play("sound/place.wav")
end

function hands.give_to(miner) hero = miner end

function hands.notice(e)
  if e.type == "mouse" then uses_mouse = true elseif e.key == "X" or e.key == "C" then uses_mouse = false end
end

function hands.work(dt)
  local x, y = aim()
  local digging = input.held("dig") or input.pressed("dig")
  if x ~= column or y ~= row or not digging then column, row, progress = x, y, 0 end
  if not digging and not input.held("build") and not input.pressed("build") then return end
  local kind = blocks.KINDS[pool.get(column, row)]
  local is_free = not (kind and kind.seconds)
  if digging then
    shear()
    if not is_free then dig(kind, dt) end
  elseif is_free and row >= 0 and row < terrain.ROWS then
    build()
  end
end

function hands.draw()
  local x, y = world.on_screen(column * 16, row * 16)
  gfx.rect(x, y, 16, 16, "#ffffff38")
  if progress > 0 then gfx.image("art/tools.png", x, y, {frame_w = 16, frame = 3 + math.floor(progress * 3)}) end
  if not input.held("dig") then return end
  x, y = world.on_screen(hero)
  x, y = x - 3 + 9 * hero.facing, y - 2
  local swing = hero.facing * (0.4 + 0.7 * math.sin(35 * clock()))
  gfx.image("art/tools.png", x, y, {frame_w = 16, frame = vars.pick - 1, flip_x = hero.facing < 0, angle = swing})
end

return hands
