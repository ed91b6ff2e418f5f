-- An overlay: the stage stands still beneath, and the menu is made of this loop's choices.
function draw()
  gfx.rect(0, 0, 320, 180, "#1a1428a0")
  gfx.text("Paused", 160, 48, {size = 22, bold = true, align = "center", color = "#ffd25e"})
  gfx.text("← → run    Space jumps    ↓ enters a pipe", 160, 84, {size = 8, align = "center"})
end
