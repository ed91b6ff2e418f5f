-- The untouched world, as a function of the seed and the place. It need never be saved.
local terrain = {ROWS = 40}

local sin = math.sin

-- From 0 to 999.
local function hash(seed, column, row)
  local mixed = (seed + column * 73856093 + row * 19349663) * 0x2545F4914F6CDD1D
  return ((mixed ~ mixed >> 29) * 0x2545F4914F6CDD1D >> 40) % 1000
end

-- The row of the grass. It changes by one a column at most, so that the miner can walk anywhere.
function terrain.surface(seed, column)
  return math.floor(14 + 2.5 * sin(column / 13 + seed) + 1.2 * sin(column / 4.7 + 2 * seed))
end

local function underground(seed, column, row, depth)
  if row == terrain.ROWS - 1 then return "B" end
  if depth < 4 then return depth == 0 and "g" or "d" end
  if depth > 5 and sin(column / 5 + 2 * sin(row / 3 + seed)) + sin(row / 2 + column / 11) > 1.2 then return "." end
  local luck = hash(seed, column, row)
  return luck < 50 and "c" or luck < 85 and row > 28 and "G" or "s"
end

local function plant_tree(grid, x, ground, height)
  for row = ground - height - 3, ground - height - 1 do
    local spread = row == ground - height - 3 and 1 or 2
    for i = x - spread, x + spread do grid[row + 1][i] = "l" end
  end
  for row = ground - height, ground - 1 do grid[row + 1][x] = "t" end
end

-- Gives a text for each row, `width` columns from `first` on.
function terrain.generate(seed, first, width)
  local grid = {}
  for row = 1, terrain.ROWS do grid[row] = {} end
  for x = 1, width do
    local column = first + x - 1
    local ground = terrain.surface(seed, column)
    for row = 0, terrain.ROWS - 1 do
      grid[row + 1][x] = row < ground and " " or underground(seed, column, row, row - ground)
    end
    if hash(seed, column, 0) < 250 then grid[ground][x] = "," end
  end
  for x = 4, width - 2, 6 do
    local luck = hash(seed, first + x, 1)
    if luck < 550 then plant_tree(grid, x, terrain.surface(seed, first + x - 1), 2 + luck % 3) end
  end
  for row, tiles in ipairs(grid) do grid[row] = table.concat(tiles) end
  return grid
end

return terrain
