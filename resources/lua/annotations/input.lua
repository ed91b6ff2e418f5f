-- Input.

---@class Event
---@field type "press"|"release"|"mouse"|"command"
---@field key string For a press or a release.
---@field x number For the mouse.
---@field y number
---@field text string For a command.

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
