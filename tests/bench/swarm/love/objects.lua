local objects = {}
for i, place in ipairs(require("places")) do
  objects[i] = {x = place.x, y = place.y, vx = place.vx, vy = place.vy, ax = 0, ay = 0, last_x = 0, last_y = 0}
end
return objects
