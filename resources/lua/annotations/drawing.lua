-- Drawing, in `draw`, in the screen's logical pixels.

gfx = {}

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

---@class ImageStyle: Frame
---@field w? number
---@field h? number
---@field color? Color
---@field angle? number

---@param path string
---@param x number
---@param y number
---@param style? ImageStyle
function gfx.image(path, x, y, style) end

---@class TextStyle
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

---Of the screen.
---@return integer w, integer h
function gfx.size() end

---@param path string
---@return integer w, integer h
function gfx.image_size(path) end
