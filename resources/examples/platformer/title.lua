-- The title stays beneath every stage, so what it keeps lasts for a whole play.
local postcard = require("lib.postcard")

function init()
  keep("hero", {has_glass = false, lamps_lit = 0, drops_stomped = 0})
  postcard("maps/title.tmx", {lit = false, wick = {first = 0, count = 2, fps = 5}})
end

function draw()
  local width = gfx.size()
  gfx.image("art/logo.png", (width - gfx.image_size("art/logo.png")) / 2, 14 + 2 * math.sin(2 * clock()))
  gfx.text("The lighthouse is dark, and you are a candle.", width / 2, 58, {size = 8, align = "center", bold = true})
end
