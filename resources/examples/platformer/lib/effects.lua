local effects = {}

function effects.play(name)
  sound.play("sound/" .. name .. ".wav")
end

-- Throws sparks from the middle of a box.
function effects.burst(box, color, count)
  local sparks = {}
  for i = 1, count do
    local angle, speed = 2 * math.pi * i / count, math.random(25, 70)
    sparks[i] = world.spawn({
      x = box.x + box.w / 2, y = box.y + box.h / 2, w = 2, h = 2, color = color,
      vx = speed * math.cos(angle), vy = speed * math.sin(angle) - 30, ay = 200,
    }, {ghost = true, layer = 3})
  end
  after(0.4, function()
    for _, spark in ipairs(sparks) do spark:remove() end
  end)
end

return effects
