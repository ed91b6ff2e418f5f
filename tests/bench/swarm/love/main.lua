-- Draws as fast as it can for some seconds, and ends with the figures of `loopgraph-player --stats`.
function love.run()
  local objects, move = require("objects"), require("move")
  local dot, draw = love.graphics.newImage("dot.png"), love.graphics.draw
  dot:setFilter("nearest")
  local seconds, frames, start = tonumber(arg[2]), 0, nil
  return function()
    love.event.pump()
    move(objects, 1 / 60)
    love.graphics.clear(0, 0, 128 / 255)
    for i = 1, #objects do draw(dot, objects[i].x, objects[i].y) end
    love.graphics.present()
    frames, start = frames + 1, start or love.timer.getTime()
    local passed = love.timer.getTime() - start
    if passed < seconds then return end
    print(('{"frames": %d, "seconds": %f}'):format(frames, passed))
    return 0
  end
end
