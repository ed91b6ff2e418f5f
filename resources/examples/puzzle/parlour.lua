-- Turns clicks into signals, and the graph's variables into a picture. The puzzle itself is in the graph.
local pointer = require("lib.pointer")
local scene = require("lib.scene")

local in_hand, remark

local function play(name) sound.play("sound/" .. name .. ".wav") end

local function attempt(deed, excuse)
  if deed then signal(deed) else remark = excuse end
  play(deed and "found" or "nonsense")
end

local function click()
  local item, spot = pointer.over(scene.inventory()), pointer.over(scene.spots())
  local target, tool = item or spot, in_hand
  in_hand, remark = nil, nil
  if tool and target and target.id ~= tool.id then
    local use = tool.id .. " on " .. target.id
    attempt(scene.USES[use], scene.MISUSES[use] or ("The %s is unmoved by the %s."):format(target.name, tool.name))
  elseif item and item.id == "note" then
    signal("note")
  elseif item and not tool then
    in_hand = item
    play("click")
  elseif spot then
    attempt(not spot.remark and spot.id, spot.remark)
  end
end

function init() sound.music("sound/music_box.ogg", 0.4) end

function resume(result)
  if result == "cuckoo" then play("cuckoo") end
end

function event(e)
  if pointer.is_click(e) then click() elseif e.key == "MouseRight" then in_hand = nil end
end

local function draw_item(frame, x, y, size)
  gfx.image("art/items.png", x, y, {frame_w = 16, frame = frame, w = size or 16, h = size or 16})
end

local function draw_room()
  gfx.image("art/room.png", 0, 0)
  gfx.image("art/window.png", 76, 26, {frame_w = 72, frame = vars.sunny and 1 or 0})
  gfx.image("art/drawer.png", 12, 97, {frame_w = 48, frame = vars.magnet == "hidden" and 0 or 1})
  if vars.yarn == "hidden" then draw_item(1, 230, 117) end
  if vars.winder == "hidden" then draw_item(3, 30, 81, 8) end
  if vars.note == "hidden" then draw_item(4, 187, 108) end
  if vars.key == "held" then gfx.image("art/cuckoo.png", 231, 38) end
  gfx.image("art/cat.png", scene.cat_corner())
  if vars.sunny then
    gfx.image("art/sunbeam.png", 78, 58, {color = "#ffffff38"})
  else
    gfx.rect(0, 0, 320, 180, "#1a142848")
  end
end

local function draw_inventory()
  gfx.rect(0, 0, 320, 22, "#1a1428")
  for slot = 0, 2 do gfx.rect(3 + 20 * slot, 2, 18, 18, "#2b2850") end
  for _, item in ipairs(scene.inventory()) do
    if not in_hand or in_hand.id ~= item.id then draw_item(item.frame, item.x + 1, item.y + 1) end
  end
  if remark then gfx.text(remark, 68, 6, {size = 7, color = "#fbf7ef"}) end
end

function draw()
  draw_room()
  draw_inventory()
  local target = pointer.over(scene.inventory()) or pointer.over(scene.spots())
  if in_hand then
    local x, y = input.mouse()
    draw_item(in_hand.frame, x - 8, y - 8)
  end
  if target then
    pointer.label(in_hand and in_hand.id ~= target.id and in_hand.name .. " → " .. target.name or target.name)
  end
end
