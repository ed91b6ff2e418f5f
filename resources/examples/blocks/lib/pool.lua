-- The world is cut into chunks, and only the miner's and its two neighbours are in memory. Each has a slot: a tile
-- map and a few sheep. A chunk that falls behind goes to the store, and its slot is used for the one that comes up.
local blocks = require("lib.blocks")
local sheep = require("lib.sheep")
local terrain = require("lib.terrain")

local SLOTS, COLUMNS, FLOCK = 3, 32, 2

local pool = {}
local slots, seed = {}, nil

local function slot_for(chunk) return slots[chunk % SLOTS + 1] end

local function save(slot)
  if not slot.chunk then return end
  local flock = {}
  for i, one in ipairs(slot.flock) do flock[i] = sheep.pack(one) end
  store.put("chunk " .. slot.chunk, {rows = slot.changed and slot.rows or nil, flock = flock})
end

local function load(slot, chunk)
  local saved, first = store.get("chunk " .. chunk) or {flock = {}}, chunk * COLUMNS
  slot.chunk, slot.changed = chunk, saved.rows ~= nil
  slot.rows = saved.rows or terrain.generate(seed, first, COLUMNS)
  slot.map.x = first * 16
  slot.map:fill(0, 0, table.concat(slot.rows, "\n"))
  for i, one in ipairs(slot.flock) do
    local column = first + i * COLUMNS // (FLOCK + 1)
    local state = saved.flock[i] or sheep.lamb(column * 16, terrain.surface(seed, column) * 16)
    sheep.unpack(one, state, first * 16, (first + COLUMNS) * 16)
  end
end

function pool.open(world_seed)
  seed = world_seed
  for i = 1, SLOTS do
    slots[i] = {map = blocks.new_map(), flock = {}}
    for j = 1, FLOCK do slots[i].flock[j] = sheep.spawn() end
  end
end

function pool.centre_on(x)
  local middle = math.floor(x / 16) // COLUMNS
  for chunk = middle - 1, middle + 1 do
    local slot = slot_for(chunk)
    if slot.chunk ~= chunk then
      save(slot)
      load(slot, chunk)
    end
  end
end

function pool.save()
  for _, slot in ipairs(slots) do save(slot) end
end

-- The column and row of the middle of a box.
function pool.cell_of(box)
  return math.floor((box.x + box.w / 2) / 16), math.floor((box.y + box.h / 2) / 16)
end

function pool.get(column, row)
  return slot_for(column // COLUMNS).map:get(column % COLUMNS, row)
end

function pool.set(column, row, tile)
  local slot, x = slot_for(column // COLUMNS), column % COLUMNS
  local text = slot.rows[row + 1]
  slot.rows[row + 1], slot.changed = text:sub(1, x) .. tile .. text:sub(x + 2), true
  slot.map:set(x, row, tile)
end

function pool.clear(column, row)
  pool.set(column, row, row < terrain.surface(seed, column) and " " or ".")
end

return pool
