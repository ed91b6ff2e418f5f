function init()
  world.spawn{x = 10, y = 10, w = 8, h = 8, vx = 50}
  input.start_text{}
  log(store.get("diary"))
end

function event(e)
  log(e.type, e.key or e.notches or e.text, input.axis("left_x"))
  if e.type == "text" then
    vars.logs = #e.text
    store.put("diary", e.text)
    say("Good night.")
    signal("sleep")
  end
end
