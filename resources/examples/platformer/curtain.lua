-- The ending and the game over: one picture, with the lighthouse lit or dark.
local effects = require("lib.effects")
local postcard = require("lib.postcard")

local FIREWORKS = {"#ffd25e", "#d9789a", "#7fdbe0"}

function init()
  postcard("maps/curtain.tmx", {lit = params.lit, wick = params.lit and {first = 0, count = 2} or {first = 7}})
  if not params.lit then return end
  every(0.4, function()
    effects.burst({x = math.random(320), y = math.random(70), w = 0, h = 0}, FIREWORKS[math.random(#FIREWORKS)], 24)
  end)
end

local function line(text, y, size, color)
  gfx.text(text, 140, y, {size = size, color = color, align = "center", bold = true})
end

function draw()
  if params.lit then
    local reach = 200 * math.sin(clock())
    gfx.ellipse(280 + math.min(reach, 0), 62, math.abs(reach), 10, "#fff3c250")
  end
  line(params.heading, 22, 20, "#ffd25e")
  line(params.line, 50, 9, "#fbf7ef")
  local hero = kept.hero
  line(("Lamps lit: %d    Raindrops stomped: %d"):format(hero.lamps_lit, hero.drops_stomped), 80, 7, "#a9aec4")
  line("Press Enter, or A on a pad", 104, 7, "#fbf7ef")
end
