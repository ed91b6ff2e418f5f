local pointer = {}

function pointer.is_click(e) return e.type == "press" and e.key == "MouseLeft" end

-- The first box under the mouse.
function pointer.over(boxes)
  local x, y = input.mouse()
  for _, box in ipairs(boxes) do
    if x >= box.x and x < box.x + box.w and y >= box.y and y < box.y + box.h then return box end
  end
end

-- A tag above the mouse, or below it at the top of the screen.
function pointer.label(text)
  local x, y = input.mouse()
  local width = 4.2 * utf8.len(text) + 8
  x, y = math.max(width / 2, math.min(320 - width / 2, x)), y < 36 and y + 14 or y - 18
  gfx.rect(x - width / 2, y, width, 12, "#1a1428e0")
  gfx.text(text, x, y + 1.5, {size = 7, bold = true, align = "center", color = "#ffd25e"})
end

return pointer
