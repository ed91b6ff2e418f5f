local blocks = {}

-- `gives` names a variable of the graph. A block takes `seconds` with the first pick, and may need a better `pick`.
blocks.KINDS = {
  d = {frame = 0, solid = true, seconds = 0.3, gives = "dirt"},
  g = {frame = 1, solid = true, seconds = 0.3, gives = "dirt"}, -- grass
  s = {frame = 2, solid = true, seconds = 0.7, gives = "stone"},
  c = {frame = 3, solid = true, seconds = 1.2, gives = "copper", pick = 2},
  G = {frame = 4, solid = true, seconds = 2, gives = "gems", pick = 3},
  t = {frame = 5, seconds = 0.4, gives = "wood"}, -- a trunk
  l = {frame = 6, seconds = 0.1}, -- leaves
  p = {frame = 7, solid = true, seconds = 0.3, gives = "wood"}, -- planks
  w = {frame = 8, solid = true, seconds = 0.2, gives = "wool"},
  B = {frame = 9, solid = true, seconds = 1, pick = 4}, -- bedrock
  ["."] = {frame = 10}, -- the back of a hole
  [","] = {frame = 11}, -- flowers
}

blocks.ITEMS = {
  {name = "dirt", tile = "d"}, {name = "wood", tile = "p"}, {name = "stone", tile = "s"},
  {name = "wool", tile = "w"}, {name = "copper", tile = "c"}, {name = "gems", tile = "G"},
}

function blocks.tile_of(name)
  for _, item in ipairs(blocks.ITEMS) do
    if item.name == name then return item.tile end
  end
end

function blocks.new_map()
  local map = world.tile_map(16, 16)
  for tile, kind in pairs(blocks.KINDS) do
    map:define(tile, {image = "art/blocks.png", frame_w = 16, frame = kind.frame, solid = kind.solid or false})
  end
  return map
end

return blocks
