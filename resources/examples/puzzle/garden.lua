function init() sound.play("sound/fanfare.wav") end

function draw()
  gfx.image("art/garden.png", 0, 0)
  gfx.text("Out in time for tea", 160, 40, {size = 18, bold = true, align = "center", color = "#2b2850"})
  gfx.text("“There you are,” says Aunt Odile. “Your cousin took three days.”", 160, 68,
    {size = 8, bold = true, align = "center", color = "#2b2850"})
end
