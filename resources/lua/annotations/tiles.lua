-- Tile maps.

---@class TileOptions: Frame
---@field solid? boolean
---@field one_way? boolean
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
---@return string tile A space for none.
function map:get(column, row) end

---@param column integer
---@param row integer
---@param tile string
function map:set(column, row, tile) end

function map:clear() end

---Where that tile is, row by row.
---@param tile string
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
