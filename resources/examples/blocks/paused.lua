local KEYS = [[
Arrows or WASD walk, Shift runs, and Space jumps.
Up climbs the wall that you walk into.
X or the left button digs and shears. Up and Down aim.
C or the right button builds, and 1 to 4 choose with what.
E opens the inventory.]]

function draw()
  gfx.rect(0, 0, 480, 270, "#1a1428c0")
  gfx.text("Paused", 240, 48, {size = 28, bold = true, align = "center", color = "#ffd25e"})
  gfx.text(KEYS, 240, 100, {size = 10, align = "center"})
end
