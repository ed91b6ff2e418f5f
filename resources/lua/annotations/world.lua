-- Objects.

---@class ObjectFields
---@field x? number The top left corner. y points down.
---@field y? number
---@field w? number By default that of its image or frame.
---@field h? number
---@field vx? number Pixels a second.
---@field vy? number
---@field ax? number
---@field ay? number
---@field color? Color With an image, its tint.
---@field image? string A PNG or JPEG file.
---@field tag? string
---@field solid? boolean Moving objects stop at it.
---@field update? fun(self: Object, dt: number)
---@field touch? fun(self: Object, other: Object)
---@field after_physics? fun(self: Object, dt: number)
---@field [any] any Every other field is yours.

---@class Object: ObjectFields
---@field x number
---@field y number
---@field w number
---@field h number
---@field vx number
---@field vy number
---@field ax number
---@field ay number
local object = {}

---Takes it out of the world. Its fields can still be read.
function object:remove() end

---@class Frame
---@field frame_w? integer The size of a sprite sheet's frames.
---@field frame_h? integer
---@field frame_x? integer Where in the image the first frame starts.
---@field frame_y? integer
---@field frame? integer From 0, row by row.
---@field flip_x? boolean
---@field flip_y? boolean

---@class Animation
---@field first? integer
---@field count? integer
---@field fps? number
---@field repeats? boolean

---@alias CollisionLayers integer|integer[] From 1 to 32.

---@class TileHit
---@field map TileMap
---@field column integer
---@field row integer
---@field tile string|integer What the cell holds now.
---@field normal_x number Points out of the face that was hit. It is 0, 0 for a sensor.
---@field normal_y number

---@class RayHit: TileHit
---@field x number
---@field y number
---@field distance number
---@field object Object? Without one, a tile was hit.

---@class TraitOptions: Frame
---@field layer? integer Higher ones are drawn later.
---@field visible? boolean
---@field round? boolean Without an image, it is an ellipse.
---@field angle? number Of the picture alone: radians, clockwise.
---@field pivot_x? number What the picture is turned and mirrored about, in shares of its size: 0.5 by default.
---@field pivot_y? number
---@field opacity? number From 0 to 1.
---@field blend? Blend
---@field picture? Box Where the picture goes, from the object's corner.
---@field animation? Animation Setting the one that is playing does not restart it.
---@field ghost? boolean Nothing stops, pushes or carries it.
---@field one_way? boolean If solid, it stops only what comes from above.
---@field top_down? boolean For a game seen from above: it turns into gaps that it just fits.
---@field bullet? boolean It stops dead at the first solid thing, instead of sliding along it.
---@field collision_layers? CollisionLayers The layers that it is on: 1 by default.
---@field collision_mask? CollisionLayers The layers that it meets: all by default. `{}` meets nothing.
---@field touch_tile? fun(self: Object, hit: TileHit) For each tile that stops it, and each sensor that it meets.

---@class Traits: TraitOptions
---@field blocked_left boolean Where the last physics stopped it.
---@field blocked_right boolean
---@field blocked_up boolean
---@field blocked_down boolean With gravity: it stands on something.
---@field ground Object? The solid object that it stands on.
---@field finished boolean An animation that does not repeat has shown its last frame.
---@field drawn_x number For `draw`: where in the world this frame shows it, between two steps.
---@field drawn_y number
---@field removed boolean

-- The world.

---@class Camera
---@field x number The point of the world at the screen's top left corner.
---@field y number
---@field zoom number
---@field follow Object? Kept in the middle.
---@field lag number The seconds in which it makes up two thirds of the way.
---@field bounds Box? It shows nothing outside.
---@field offset_x number Moves the view after following and bounds have placed it: for shaking.
---@field offset_y number
local camera = {}

---Has it go at once to where it now belongs.
function camera:jump() end

---@class World
---@field background Color? Without one, an overlay shows the loop beneath.
---@field camera Camera
world = {}

---@param fields ObjectFields With a metatable, the object inherits through its `__index`.
---@param traits? TraitOptions
---@return Object
function world.spawn(fields, traits) end

---A live view of all else that the world knows of the object.
---@param of Object
---@return Traits
function world.traits(of) end

---@return integer
function world.count() end

---In the order of their spawning.
---@param tag? string
---@return Object[]
function world.objects(tag) end

---@param x number
---@param y number
---@param tag? string
---@return Object[]
function world.objects_at(x, y, tag) end

---@param x number
---@param y number
---@param w number
---@param h number
---@param tag? string
---@return Object[]
function world.objects_in(x, y, w, h, tag) end

---The visible objects whose pictures cover a point of the screen, on any layer, the topmost first.
---@param x number
---@param y number
---@param tag? string
---@return Object[]
function world.objects_under(x, y, tag) end

---The first object or solid tile on the line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? {mask?: CollisionLayers, except?: Object, solid_only?: boolean}
---@return RayHit?
function world.raycast(x1, y1, x2, y2, options) end

---Plays its animation again, from the first frame.
---@param of Object
function world.restart_animation(of) end

---Whether the box overlaps a solid tile or object.
---@param x number
---@param y number
---@param w number
---@param h number
---@param except? Object
---@return boolean
function world.solid_in(x, y, w, h, except) end

---Moves it without its being drawn on the way, and leaves its riders behind.
---@param what Object
---@param x number
---@param y number
function world.teleport(what, x, y) end

---Parallax is how much of the camera's movement a layer shows. At 0, 0 it is fixed to the screen.
---@param number integer
---@param options {parallax_x?: number, parallax_y?: number, visible?: boolean}
function world.layer(number, options) end

---@param x number
---@param y number
---@param layer? integer Its parallax counts.
---@return number x, number y
function world.to_world(x, y, layer) end

---@param x number
---@param y number
---@param layer? integer Its parallax counts.
---@return number x, number y
function world.to_screen(x, y, layer) end

---For `draw`: where this frame shows an object, or a point of the world. Nothing for a removed object.
---@param what Object
---@return number x, number y, number w, number h
---@overload fun(x: number, y: number): number, number
function world.on_screen(what) end
