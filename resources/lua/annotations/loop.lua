-- The loop, its hooks and its data.

---@alias Color string "#rrggbb" or "#rrggbbaa"; or, for short, "#rgb" or "#rgba"
---@alias Data number|string|boolean|table Plain data: no functions or objects.

---@class Box
---@field x number
---@field y number
---@field w number
---@field h number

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

---What a JSON file of the game holds, as new tables. `null` is nil.
---@param path string
---@return any
function read_json(path) end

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

store = {}

---Writes a copy to the player's save. `nil` erases it.
---@param key string
---@param value Data?
function store.put(key, value) end

---@param key string
---@return any
function store.get(key) end
