-- Drawing, in `draw`, in the screen's logical pixels.

gfx = {}

---@alias Blend "normal"|"add"

---@class Blending
---@field opacity? number From 0 to 1.
---@field blend? Blend

---@class Pivot
---@field pivot_x? number What it is turned and mirrored about, in shares of its size: 0.5 by default.
---@field pivot_y? number

---@class DrawMode: Blending, Pivot
---@field world? boolean Draws in the world's coordinates.
---@field layer? integer Draws in those of a layer, with its parallax.

---Holds until the next call, or the end of `draw`. What is left out is as by default.
---@param mode? DrawMode
function gfx.mode(mode) end

---@param x number
---@param y number
---@param w number
---@param h number
---@param color? Color
---@param angle? number
function gfx.rect(x, y, w, h, color, angle) end

---@param x number
---@param y number
---@param w number
---@param h number
---@param color? Color
---@param angle? number
function gfx.ellipse(x, y, w, h, color, angle) end

---@param x number The middle.
---@param y number
---@param radius number
---@param color? Color
function gfx.circle(x, y, radius, color) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? Color
---@param thickness? number
function gfx.line(x1, y1, x2, y2, color, thickness) end

---@class ImageStyle: Frame, Blending, Pivot
---@field w? number
---@field h? number
---@field color? Color
---@field angle? number

---@param path string
---@param x number
---@param y number
---@param style? ImageStyle
function gfx.image(path, x, y, style) end

---@class TextStyle: Blending
---@field font? string A TTF or OTF file.
---@field smooth? boolean False gives hard edges, for a pixel font.
---@field line_height? number As a multiple of the size: 1.25 by default.
---@field size? number
---@field color? Color
---@field bold? boolean
---@field align? "left"|"center"|"right"
---@field width? number Lines wrap at it.

---@param text any
---@param x number
---@param y number The top of the first line.
---@param style? Color|TextStyle
function gfx.text(text, x, y, style) end

---The same on every machine. With a `font` it is what is drawn; without one, a close estimate.
---@param text any
---@param style? Color|TextStyle
---@return number w, number h
function gfx.text_size(text, style) end

---Of the screen.
---@return integer w, integer h
function gfx.size() end

---@param path string
---@return integer w, integer h
function gfx.image_size(path) end
