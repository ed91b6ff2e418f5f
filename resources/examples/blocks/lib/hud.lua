local blocks = require("lib.blocks")

local KEYS = "X or left click digs · C or right click builds · Up climbs · Shift runs · E opens the inventory"
local COUNT = {size = 9, bold = true, color = "#fbf7ef"}
local PLACE = {size = 9, bold = true, color = "#ffd25e", align = "right"}
local HELP = {size = 8, bold = true, color = "#fbf7ef", align = "center"}

local function draw()
  gfx.rect(0, 0, 480, 24, "#1a1428c0")
  gfx.image("art/tools.png", 4, 4, {frame_w = 16, frame = vars.pick - 1})
  for i, item in ipairs(blocks.ITEMS) do
    local x = 44 * i - 14
    if item.name == vars.holding then gfx.rect(x - 2, 2, 20, 20, "#ffd25e") end
    gfx.image("art/blocks.png", x, 4, {frame_w = 16, frame = blocks.KINDS[item.tile].frame})
    gfx.text(tostring(vars[item.name]), x + 21, 6, COUNT)
  end
  local place = ("%d %s"):format(math.abs(vars.east), vars.east < 0 and "west" or "east")
  gfx.text(vars.depth > 0 and ("%s, %d deep"):format(place, vars.depth) or place, 474, 6, PLACE)
  if clock() < 20 then
    gfx.rect(0, 254, 480, 16, "#1a1428c0")
    gfx.text(KEYS, 240, 257, HELP)
  end
end

return {draw = draw}
