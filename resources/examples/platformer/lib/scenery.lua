-- The ground and the sky.
local scenery = {TILE = 16, HEIGHT = 192}

local BACKDROP_WIDTH = 320
local PARALLAX = {0, 0.2, 0.45} -- of the sky, the far scenery and the near
local TILES = {
  ["#"] = {frame = 0, solid = true}, -- earth
  ["T"] = {frame = 1, solid = true}, -- its surface, which `build` finds by itself
  ["-"] = {frame = 2, solid = true, one_way = true},
  ["X"] = {frame = 3, solid = true},
  [","] = {frame = 4},
}

local function hang_backdrop(theme, width)
  for i, parallax in ipairs(PARALLAX) do
    local layer = i - #PARALLAX - 1
    world.layer(layer, {parallax_x = parallax, parallax_y = parallax})
    for x = 0, width * parallax + BACKDROP_WIDTH - 1, BACKDROP_WIDTH do
      -- Scenery is all picture and no box, so that nothing touches it.
      world.spawn({x = x, y = -1000, w = 0, h = 0, image = "art/" .. theme .. "_backdrop.png"}, {
        layer = layer, frame_w = BACKDROP_WIDTH, frame = i - 1,
        picture = {x = 0, y = 1000, w = BACKDROP_WIDTH, h = scenery.HEIGHT},
      })
    end
  end
end

-- Gives the tile map, and its width in pixels.
function scenery.build(theme, text)
  local map = world.tile_map(scenery.TILE, scenery.TILE)
  for tile, options in pairs(TILES) do
    options.image, options.frame_w = "art/" .. theme .. "_tiles.png", scenery.TILE
    map:define(tile, options)
  end
  map:fill(0, 0, text)
  local width = 0
  for _, cell in ipairs(map:find("#")) do
    width = math.max(width, cell.x + cell.w)
    local above = map:get(cell.column, cell.row - 1)
    if cell.row > 0 and above ~= "#" and above ~= "T" then map:set(cell.column, cell.row, "T") end
  end
  hang_backdrop(theme, width)
  return map, width
end

-- The picture behind the title and the endings.
function scenery.postcard(theme, options)
  scenery.build(theme, ("\n"):rep(9) .. " ,   ,        ,    ,\n" .. ("####################\n"):rep(2))
  world.spawn({x = 256, y = 48, image = "art/lighthouse.png"}, {frame_w = 48, frame = options.lit and 1 or 0})
  world.spawn({x = 44, y = 141, image = "art/wick.png"}, {frame_w = 16, animation = options.wick})
end

return scenery
