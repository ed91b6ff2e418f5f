---@meta
-- What loopgraph offers a script, for the Lua language server. This file is never run.

---@alias Color string "#rrggbb" or "#rrggbbaa"
---@alias Data number|string|boolean|table Plain data: no functions or objects.

---@class Box
---@field x number
---@field y number
---@field w number
---@field h number

---@class Event
---@field type "press"|"release"|"mouse"|"command"
---@field key string For a press or a release.
---@field x number For the mouse.
---@field y number
---@field text string For a command.

-- Hooks, which a script may define.

---When the loop starts.
function init() end

---When the loop ends.
function finish() end

---As a loop is pushed above this one.
function pause() end

---As this loop is uncovered.
---@param result string?
function resume(result) end

---For input that no transition took.
---@param e Event
function event(e) end

---In each step, before the objects.
---@param dt number In seconds.
function update(dt) end

---In each step, after the objects.
---@param dt number In seconds.
function after_physics(dt) end

---For each frame, over the world. It must change nothing.
---@param alpha number How far the picture lies between the last two steps.
function draw(alpha) end

-- The loop.

---The variables in reach. Only a `scripted` one can be written.
---@type table<string, any>
vars = {}

---The loop's `params`.
---@type table<string, any>
params = {}

---The id of the loop that runs this script.
---@return string
function loop_id() end

---What this loop, and those beneath it, keep. It can be changed in place.
---@type table<string, any>
kept = {}

---Shares plain data with the loops above, for as long as this one lives.
---@generic T
---@param name string
---@param value T
---@return T
function keep(name, value) end

---Raises a signal, for a transition that waits for it.
---@param name string
function signal(name) end

---A line in the trace and the editor's log.
function log(...) end

---The same as `log`.
function print(...) end

---A line in a `command` loop's transcript.
function say(...) end

---Seconds on the loop's own clock, which stands still while it is paused.
---@return number
function clock() end

---Runs a Lua file of the game once, and gives its result. `lib.maps` is `lib/maps.lua`, or else `lib/maps/init.lua`.
---@param name string
---@return any
function require(name) end

---@class Timer
local timer = {}

function timer:cancel() end

---Calls the function once.
---@param seconds number
---@param fn fun()
---@return Timer
function after(seconds, fn) end

---Calls the function again and again, at most once a step.
---@param seconds number
---@param fn fun()
---@return Timer
function every(seconds, fn) end

input = {}

---@param name string An action or a key.
---@return boolean
function input.held(name) end

---Whether the script got a press in this step.
---@param name string An action or a key.
---@return boolean
function input.pressed(name) end

---Whether the script got a release in this step.
---@param name string An action or a key.
---@return boolean
function input.released(name) end

---The seconds for which it has been down; in the step of its release, for which it was.
---@param name string An action or a key.
---@return number
function input.held_for(name) end

---On the screen.
---@return number x, number y
function input.mouse() end

store = {}

---Writes a copy to the player's save. `nil` erases it.
---@param key string
---@param value Data?
function store.put(key, value) end

---@param key string
---@return any
function store.get(key) end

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
---@field frame? integer From 0, row by row.
---@field flip_x? boolean
---@field flip_y? boolean

---@class Animation
---@field first? integer
---@field count? integer
---@field fps? number
---@field repeats? boolean

---@class TraitOptions: Frame
---@field layer? integer Higher ones are drawn later.
---@field visible? boolean
---@field round? boolean Without an image, it is an ellipse.
---@field angle? number Of the picture alone: radians, clockwise.
---@field picture? Box Where the picture goes, from the object's corner.
---@field animation? Animation Setting the one that is playing does not restart it.
---@field ghost? boolean Nothing stops, pushes or carries it.
---@field one_way? boolean If solid, it stops only what comes from above.
---@field top_down? boolean For a game seen from above: it turns into gaps that it just fits.

---@class Traits: TraitOptions
---@field blocked_left boolean Where the last physics stopped it.
---@field blocked_right boolean
---@field blocked_up boolean
---@field blocked_down boolean With gravity: it stands on something.
---@field ground Object? The solid object that it stands on.
---@field finished boolean An animation that does not repeat has shown its last frame.
---@field removed boolean

-- The world.

---@class Camera
---@field x number The point of the world at the screen's top left corner.
---@field y number
---@field zoom number
---@field follow Object? Kept in the middle.
---@field lag number The seconds in which it makes up two thirds of the way.
---@field bounds Box? It shows nothing outside.
local camera = {}

---Has it go at once to where it now belongs.
function camera:jump() end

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

---@class World
---@field background Color? Without one, an overlay shows the loop beneath.
---@field camera Camera
world = {}

---@param fields ObjectFields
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
---@return number x, number y
function world.to_world(x, y) end

---@param x number
---@param y number
---@return number x, number y
function world.to_screen(x, y) end

---For `draw`: where this frame shows an object, or a point of the world. Nothing for a removed object.
---@param what Object
---@return number x, number y, number w, number h
---@overload fun(x: number, y: number): number, number
function world.on_screen(what) end

---A grid without edges, of tiles of that size.
---@param w number
---@param h? number
---@return TileMap
function world.tile_map(w, h) end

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

-- Sound, which pauses and ends with its loop.

sound = {}

---@param path string A WAV or Ogg Vorbis file.
---@param style? {volume?: number, pitch?: number, pan?: number, repeats?: boolean}
---@return integer voice
function sound.play(path, style) end

---Repeats it in the place of the last music. Without a path, it stops the music.
---@param path? string
---@param volume? number
---@return integer voice
function sound.music(path, volume) end

---@param voice integer
function sound.stop(voice) end

---@param voice integer
---@param volume number From 0 to 1.
function sound.set_volume(voice, volume) end
