function love.conf(settings)
  settings.identity = "loopgraph-dash"
  settings.window.title = "Dash"
  settings.modules.audio = false
end
