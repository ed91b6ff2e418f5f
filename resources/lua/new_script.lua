-- This file runs afresh each time that its loop starts. Delete the hooks that you do not need.

function init()
  world.background = "#202838"
end

-- Input that no transition took: e.type is "press", "release", "mouse", "wheel", "text" or "command".
function event(e)
end

-- Each step. Leave the loop with signal("name"), for a transition that waits for that signal.
function update(dt)
end

function after_physics(dt)
end

-- Each frame, over the world's objects. It must change nothing.
function draw(alpha)
  gfx.text("LOOP_ID", 16, 16)
end

-- A loop is pushed above this one; and has gone again, perhaps with a result.
function pause()
end

function resume(result)
end

function finish()
end
