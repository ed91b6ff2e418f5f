-- What can be clicked, given the graph's variables. A spot with a `remark` has only that to offer just now; a click on
-- any other is a signal.
local scene = {}

scene.ITEMS = {
  {id = "magnet", name = "magnet", frame = 0},
  {id = "yarn", name = "yarn", frame = 1},
  {id = "line", name = "fishing line", frame = 2},
  {id = "winder", name = "winder", frame = 3},
  {id = "note", name = "note", frame = 4},
  {id = "key", name = "key", frame = 5},
}

-- Using one thing on another is one of these signals, or else gets a remark.
scene.USES = {
  ["magnet on yarn"] = "magnet on yarn", ["yarn on magnet"] = "magnet on yarn", ["line on bowl"] = "line on bowl",
  ["winder on clock"] = "winder on clock", ["key on door"] = "key on door",
}
scene.MISUSES = {
  ["magnet on bowl"] = "The neck is too narrow for your arm. If only you could lower it in.",
  ["yarn on bowl"] = "It reaches the bottom, but nothing sticks to it.",
  ["yarn on cat"] = "He has retired from all that. He only moves for sunshine.",
  ["line on cat"] = "The cat is not magnetic, whatever he believes.",
  ["magnet on door"] = "The lock is brass. Aunt Odile has met you before.",
  ["winder on door"] = "Too small. It is made for clockwork.",
}

local function spot(id, name, x, y, w, h, remark)
  return {id = id, name = name, x = x, y = y, w = w, h = h, remark = remark}
end

function scene.cat_corner()
  if vars.sunny then return 132, 134 end
  return 176, 106
end

local function clock_remark()
  if vars.winder ~= "used" then return "It has run down. There is a square hole for a winder." end
  return vars.key == "held" and "The cuckoo is waiting for his tea."
end

function scene.spots()
  local cat_x, cat_y = scene.cat_corner()
  local glints = vars.winder == "hidden"
  return {
    spot("cat", "cat", cat_x, cat_y, 24, 11, vars.sunny and "Recharging." or "He is asleep on something that rustles."),
    spot("bowl", "fishbowl", 23, 67, 26, 24, glints and "Steel glints at the bottom." or "The fish feels robbed."),
    spot("drawer", "drawer", 12, 97, 48, 19, vars.magnet ~= "hidden" and "Eleven gloves, all for the left hand."),
    spot("portrait", "portrait", 18, 32, 36, 28, "Aunt Odile, on the day that she nearly smiled."),
    spot("curtains", "curtains", 76, 28, 72, 70, vars.sunny and "Three floors down, someone is laying a table."),
    spot("armchair", "armchair", 160, 82, 56, 58,
      not vars.sunny and "Occupied." or vars.note == "held" and "Still warm, and mostly fur."),
    spot("clock", "cuckoo clock", 218, 30, 36, 66, clock_remark()),
    spot("basket", "basket", 222, 118, 32, 28, vars.yarn ~= "hidden" and "Half a scarf, or possibly a sleeve."),
    spot("door", "door", 266, 52, 46, 84, "Locked. Knocking only amuses the cat."),
  }
end

function scene.inventory()
  local held = {}
  for _, item in ipairs(scene.ITEMS) do
    if vars[item.id] == "held" then
      local slot = spot(item.id, item.name, 3 + 20 * #held, 2, 18, 18)
      slot.frame = item.frame
      table.insert(held, slot)
    end
  end
  return held
end

return scene
