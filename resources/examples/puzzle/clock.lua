-- A close-up, as a subloop. The graph turns the hands, and knows the answer.
local pointer = require("lib.pointer")

local CENTRE_X, CENTRE_Y = 160, 80
local SPOTS = {
  {id = "hour", name = "Turn the hour hand", x = 84, y = 6, w = 24, h = 24},
  {id = "minute", name = "Turn the minute hand", x = 212, y = 6, w = 24, h = 24},
  {id = "pull", name = "Pull the chain", x = 248, y = 0, w = 28, h = 126},
  {id = "back", name = "Step back", x = 0, y = 0, w = 80, h = 180},
}

function event(e)
  local spot = pointer.is_click(e) and pointer.over(SPOTS)
  if not spot then return end
  sound.play("sound/click.wav")
  signal(spot.id)
end

local function on_dial(turns, radius)
  return CENTRE_X + radius * math.sin(2 * math.pi * turns), CENTRE_Y - radius * math.cos(2 * math.pi * turns)
end

local function hand(turns, length, color, thickness)
  local x, y = on_dial(turns, length)
  gfx.line(CENTRE_X, CENTRE_Y, x, y, color, thickness)
end

function draw()
  gfx.image("art/dial.png", 0, 0)
  for hour = 1, 12 do
    local x, y = on_dial(hour / 12, 43)
    gfx.text(tostring(hour), x, y - 6, {size = 10, bold = true, align = "center", color = "#52323a"})
  end
  hand((vars.hour + vars.minute / 60) / 12, 24, "#2b2850", 4)
  hand(vars.minute / 60, 36, "#c8404f", 2)
  gfx.circle(CENTRE_X, CENTRE_Y, 4, "#f08a3c")
  local spot = pointer.over(SPOTS)
  if spot then pointer.label(spot.name) end
end
