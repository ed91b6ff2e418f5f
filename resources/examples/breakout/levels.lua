-- Plays a level. It only reports `missed` and `cleared`: the graph decides what follows.

local levels = {
  level_1 = {speed = 240, rows = {"..........", ".11111111.", ".22222222.", ".33333333."}},
  level_2 = {speed = 280, rows = {"....11....", "...2222...", "..333333..", ".44444444.", "5555555555"}},
  level_3 = {speed = 320, rows = {"1.1.11.1.1", "2222222222", "33..33..33", "4444444444", ".5.5..5.5."}},
}
local colors = {"#ff5d73", "#ff9f45", "#ffd95a", "#5ad9a0", "#56b4ff"}
local level = levels[loop_id()]
local paddle, ball
local dx, dy = 0, 0 -- the ball's direction; none while it waits on the paddle

local function aim(slant)
  dx, dy = slant, -math.sqrt(1 - slant * slant)
end

local function smash(brick, other)
  if other ~= ball then return end
  brick:remove()
  for i = 0, 6 do
    local chip = world.spawn({x = brick.x + i * 8, y = brick.y, w = 5, h = 5, color = brick.color,
                              vx = (i - 3) * 25, vy = math.random(-120, 0), ay = 700}, {ghost = true})
    after(0.5, function() chip:remove() end)
  end
  vars.score = vars.score + 10
  vars.best = math.max(vars.best, vars.score)
  if #world.objects("brick") == 0 then signal("cleared") end
end

function init()
  world.background = "#141830"
  world.spawn{x = 0, y = 0, w = 640, h = 32, solid = true, color = "#262c52"}
  world.spawn{x = 0, y = 32, w = 18, h = 328, solid = true, color = "#262c52"}
  world.spawn{x = 622, y = 32, w = 18, h = 328, solid = true, color = "#262c52"}
  for row, line in ipairs(level.rows) do
    for column, digit in line:gmatch("()(%d)") do
      world.spawn{x = column * 60 - 38, y = row * 20 + 40, w = 56, h = 16, color = colors[tonumber(digit)],
                  solid = true, tag = "brick", touch = smash}
    end
  end
  paddle = world.spawn{x = 280, y = 332, w = 80, h = 10, color = "#c9d1ff"}
  ball = world.spawn({x = 315, y = 322, w = 10, h = 10}, {round = true})
end

function event(e)
  if e.type == "mouse" then paddle.x = e.x - 40 end
  if e.type == "press" and dy == 0 and (e.key == "Space" or e.key == "MouseLeft") then aim(0.4) end
end

function update(dt)
  if input.held("Left") then paddle.x = paddle.x - 420 * dt end
  if input.held("Right") then paddle.x = paddle.x + 420 * dt end
  paddle.x = math.max(18, math.min(paddle.x, 542))
  if dy == 0 then ball.x, ball.y = paddle.x + 35, 322 end
  ball.vx, ball.vy = dx * level.speed, dy * level.speed
end

function after_physics()
  local hit = world.traits(ball)
  if hit.blocked_left or hit.blocked_right then dx = -dx end
  if hit.blocked_up or hit.blocked_down then dy = -dy end
  local off_centre = (ball.x - paddle.x - 35) / 45
  if dy > 0 and ball.y > 322 and ball.y < 336 and math.abs(off_centre) < 1 then aim(off_centre * 0.85) end
  if ball.y > 360 then
    dx, dy = 0, 0
    signal("missed")
  end
end

function draw()
  gfx.text("Score " .. vars.score, 22, 6, {bold = true})
  gfx.text("Best " .. vars.best, 320, 6, {align = "center", color = "#c9d1ff"})
  for life = 1, vars.lives do gfx.circle(628 - life * 16, 16, 5, colors[1]) end
  if dy == 0 then gfx.text("Space or a click serves", 320, 240, {align = "center", color = "#c9d1ff"}) end
end
