local hud = {}

local COUNT = {size = 8, bold = true, color = "#fbf7ef"}
local NAME = {size = 8, bold = true, color = "#ffd25e", align = "right"}
local ICON = {frame_w = 16}

function hud.status(name)
  gfx.rect(0, 0, 320, 16, "#1a1428a0")
  gfx.image("art/wick.png", 3, -2, ICON)
  gfx.text("× " .. vars.lives, 19, 3, COUNT)
  gfx.image("art/things.png", 42, 0, ICON)
  gfx.text("× " .. vars.coins, 58, 3, COUNT)
  gfx.text(name, 314, 3, NAME)
end

return hud
