-- Input.

---@class Event
---@field type "press"|"release"|"mouse"|"wheel"|"command"|"text"
---@field key string For a press or a release.
---@field x number For the mouse.
---@field y number
---@field notches number For the wheel.
---@field text string A command; or the whole line, after typing has changed it.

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

---The notches that the mouse wheel has turned in this step. Down is positive.
---@return number
function input.wheel() end

---A stick from -1, left or up, to 1; a trigger from 0 to 1. It is 0 within the dead zone.
---@param name "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@return number
function input.axis(name) end

---Holds while this loop is on top.
---@param shown boolean
function input.show_cursor(shown) end

---@class TextRequest
---@field text? string What the line starts with.
---@field max? integer Its greatest length in code points, by default 32.
---@field x? number Where an input method shows what it is composing.
---@field y? number

---From now on, keys that type or erase edit a line, and reach neither transitions nor the script.
---@param options? TextRequest
function input.start_text(options) end

function input.stop_text() end

---The line that is being typed, or was typed last.
---@return string
function input.text() end

---Without the stock menu, Up, Down and Enter reach the loop.
---@param shown boolean
function input.show_menu(shown) end

---@class MenuChoice
---@field choice string As written in the game.
---@field text string As shown, with each `{name}` filled in.
---@field enabled boolean

---The loop's choices.
---@return MenuChoice[]
function input.menu() end

---Chooses an entry of the menu, once the hook has returned.
---@param choice string As written in the game.
function input.choose(choice) end
