function love.conf(t)
  t.window.width, t.window.height, t.window.x, t.window.y, t.window.vsync = 1280, 720, 0, 0, 0
  t.modules.audio = false
end
