local HELP = [[
Click on things. To use an item, click it and then its target.
The right button puts it back.]]

function draw()
  gfx.rect(0, 0, 320, 180, "#1a1428c0")
  gfx.text("Paused", 160, 44, {size = 22, bold = true, align = "center", color = "#ffd25e"})
  gfx.text(HELP, 160, 80, {size = 8, align = "center"})
end
