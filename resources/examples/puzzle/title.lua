function init() sound.music("sound/music_box.ogg", 0.4) end

function draw()
  gfx.image(vars.escaped and "art/garden.png" or "art/room.png", 0, 0, {color = "#7a72a0"})
  gfx.image("art/logo.png", (gfx.size() - gfx.image_size("art/logo.png")) // 2, 36)
  gfx.image("art/cuckoo.png", 148, 19, {w = 24, h = 18})
end
