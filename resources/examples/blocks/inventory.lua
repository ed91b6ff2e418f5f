-- Only the picture: the recipes are this loop's transitions, and the menu offers those that can be afforded.
local blocks = require("lib.blocks")

local GOALS = {
  "Next: a stone pick, from 3 wood and 5 stone.",
  "Next: a copper pick, from 3 wood and 5 copper.",
  "Next: the crown, from 2 wool and 5 gems.",
}

local function centred(text, x, y, size, color)
  gfx.text(text, x, y, {size = size, color = color, align = "center", bold = true})
end

function draw()
  gfx.rect(0, 0, 480, 270, "#1a1428b0")
  gfx.rect(78, 28, 324, 134, "#b98555")
  gfx.rect(80, 30, 320, 130, "#2b2850")
  centred("Inventory", 240, 38, 16, "#ffd25e")
  for i, item in ipairs(blocks.ITEMS) do
    local x = 65 + 50 * i
    gfx.image("art/blocks.png", x - 16, 68, {w = 32, h = 32, frame_w = 16, frame = blocks.KINDS[item.tile].frame})
    centred(vars[item.name] .. " " .. item.name, x, 104, 8, "#fbf7ef")
  end
  centred(vars.crowned and "Nothing is left to make but a palace." or GOALS[vars.pick], 240, 134, 10, "#7fdbe0")
end
