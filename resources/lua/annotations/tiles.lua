-- Tile maps.

---@class TileOptions: Frame
---@field solid? boolean
---@field one_way? boolean
---@field sensor? boolean It stops nothing, but `touch_tile` reports it.
---@field color? Color
---@field image? string

---@class FoundTile: Box
---@field column integer
---@field row integer

---@class TileMap
---@field x number Where cell 0, 0 is.
---@field y number
---@field layer integer
---@field visible boolean
---@field color Color Its tint.
---@field collision_layers CollisionLayers 1 by default.
local map = {}

---Says what a character is.
---@param tile string
---@param options TileOptions
function map:define(tile, options) end

---Sets a row for each line of the text, from that cell on.
---@param column integer
---@param row integer
---@param text string
function map:fill(column, row, text) end

---@param column integer
---@param row integer
---@return string|integer tile A space for none. In a Tiled layer an id, and 0 for none.
---@return boolean? flip_x, boolean? flip_y, boolean? flip_diagonal Only of a tile that is flipped.
function map:get(column, row) end

---@param column integer
---@param row integer
---@param tile string|integer
---@param flip_x? boolean These go with an id.
---@param flip_y? boolean
---@param flip_diagonal? boolean
function map:set(column, row, tile, flip_x, flip_y, flip_diagonal) end

function map:clear() end

---Where that tile is, row by row.
---@param tile string|integer
---@return FoundTile[]
function map:find(tile) end

---@param x number
---@param y number
---@return integer column, integer row
function map:cell_at(x, y) end

---@param column integer
---@param row integer
---@return number x, number y
function map:corner(column, row) end

---A grid without edges, of tiles of that size.
---@param w number
---@param h? number
---@return TileMap
function world.tile_map(w, h) end

---@class MapInfo
---@field class string Empty for none.
---@field properties table<string, any>

---@class MapObject: MapInfo, Box
---@field id integer Tiled's, which a property of the type `object` holds.
---@field name string
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field angle number Radians, clockwise, about the middle of the box.
---@field visible boolean
---@field layer integer
---@field points? {x: number, y: number}[] Of a polygon or polyline, in the world.
---@field text? string
---@field tile? integer
---@field object? Object What was spawned for it, if it is a tile, solid or a sensor.

---@class MapLayer: MapInfo
---@field name string
---@field group string The names of the groups that it is in, with `/` between them.
---@field kind "tiles"|"objects"|"image"
---@field layer integer Its number among the world's layers.
---@field tiles? TileMap Of tiles or an image.
---@field objects MapObject[]

---@class TiledMap: MapInfo
---@field bounds Box
---@field tile_w integer
---@field tile_h integer
---@field layers table<integer|string, MapLayer> From the back to the front, and by name.
---@field objects MapObject[] Of all the layers.
---@field objects_by_id table<integer, MapObject> For following a property of the type `object`.
---@field tiles table<integer, MapInfo> Those with a class or properties, by their id.

---Adds an orthogonal map that was made in Tiled, as TMX or JSON.
---@param path string
---@param first_layer? integer By default its layers lie far below 0.
---@return TiledMap
function world.load_map(path, first_layer) end
