-- Prints the seconds that a step takes, at best.
local objects, move, best = require("objects"), require("move"), math.huge
for _ = 1, 100 do
  local start = os.clock()
  for _ = 1, 20 do move(objects, 1 / 60) end
  best = math.min(best, (os.clock() - start) / 20)
end
print(best)
