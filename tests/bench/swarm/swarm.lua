-- The scene that love/main.lua shows too.
function init()
  world.background = "#000080"
  for _, place in ipairs(require("love.places")) do
    world.spawn{x = place.x, y = place.y, w = 8, h = 8, vx = place.vx, vy = place.vy, image = "love/dot.png"}
  end
end
