local TEXT = [[
Tea is at half past four.

The cuckoo has the spare key. He only comes out for tea, and he is always an hour late.

— Aunt O.]]

function draw()
  gfx.rect(0, 0, 320, 180, "#1a1428a0")
  gfx.rect(88, 28, 148, 100, "#d9c3a5", 0.04)
  gfx.rect(86, 26, 148, 100, "#fff3c2")
  gfx.text(TEXT, 98, 36, {size = 8, color = "#52323a", width = 126})
end
