-- 10,000 objects, so slow that all stay on the screen while they are measured.
local places = {}
for i = 1, 10000 do
  places[i] = {x = 100 + i * 37 % 1080, y = 100 + i * 53 % 520, vx = i % 5 - 2, vy = i % 3 - 1}
end
return places
