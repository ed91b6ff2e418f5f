-- Run to the right, past the saw. The graph has the flow, and this file has the stages. `love .` starts it, and
-- `loopgraph-editor . --watch dash.play` watches it.
local ffi = require("ffi")
local lg = require("loopgraph")

local game
local stages = {} -- By the instance of their loop.
local size = ffi.new("size_t[1]")
local keyNames = {["return"] = "Enter", escape = "Escape"}

function love.load()
  love.graphics.setNewFont(28)
  local json = love.filesystem.read("dash.loops.json")
  game = lg.lg_openMemory(json, #json, "dash.loops.json", ffi.new("lg_Options", {recordTo = "dash.play"}))
  if game == nil then error(ffi.string(lg.lg_error())) end
end

local function handle(event)
  if event.kind == lg.lg_start then
    local saw = lg.lg_param(game, event.params, "saw")
    if saw ~= nil then stages[event.instance] = {x = 40, time = 0, sawSpeed = tonumber(ffi.string(saw))} end
  end
  if event.kind == lg.lg_end then stages[event.instance] = nil end
  if event.kind == lg.lg_warning or event.kind == lg.lg_halt then print(ffi.string(event.text)) end
  if event.kind == lg.lg_over or event.kind == lg.lg_halt then love.event.quit() end
end

local function sawHeight(stage) return 300 - 220 * math.cos(stage.time * stage.sawSpeed) end

function love.update(dt)
  local stack = lg.lg_stack(game, size)
  local top = size[0] > 0 and stack[size[0] - 1].instance
  local stage = stages[top]
  if stage then
    stage.time = stage.time + dt
    if love.keyboard.isDown("right") then stage.x = stage.x + 400 * dt end
    -- These may be raised in several frames, or both in one. They go when their stage does.
    if stage.x > 760 then lg.lg_raise(game, top, "won") end
    if math.abs(stage.x - 400) < 50 and sawHeight(stage) > 430 then lg.lg_raise(game, top, "died") end
  end
  lg.lg_advanceBy(game, dt)
  local event = lg.lg_poll(game)
  while event ~= nil do
    handle(event)
    event = lg.lg_poll(game)
  end
end

function love.draw()
  local stack = lg.lg_stack(game, size)
  local top = tonumber(size[0]) - 1
  for level = top > 0 and stack[top].isOverlay and top - 1 or math.max(top, 0), top do
    local loop, stage = stack[level], stages[stack[level].instance]
    if stage then
      love.graphics.circle("fill", stage.x, 480, 20)
      love.graphics.circle("line", 400, sawHeight(stage), 30)
    end
    love.graphics.printf(ffi.string(loop.text), 0, stage and 10 or 200, 800, "center")
  end
end

function love.keypressed(key)
  if keyNames[key] then lg.lg_press(game, keyNames[key]) end
  local saved = key == "f5" and lg.lg_save(game, size)
  if saved and saved ~= nil then love.filesystem.write("slot", ffi.string(saved, size[0])) end
  local slot = key == "f9" and love.filesystem.read("slot")
  if slot and not lg.lg_restore(game, slot, #slot) then print(ffi.string(lg.lg_error())) end
end

function love.keyreleased(key)
  if keyNames[key] then lg.lg_release(game, keyNames[key]) end
end

function love.quit() lg.lg_close(game) end
