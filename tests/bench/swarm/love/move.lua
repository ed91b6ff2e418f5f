-- One step of a world without obstacles. The last place is kept, for drawing between steps.
return function(objects, dt)
  for i = 1, #objects do
    local o = objects[i]
    o.last_x, o.last_y = o.x, o.y
    o.vx, o.vy = o.vx + o.ax * dt, o.vy + o.ay * dt
    o.x, o.y = o.x + o.vx * dt, o.y + o.vy * dt
  end
end
