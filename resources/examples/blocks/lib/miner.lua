local WALK, RUN, CLIMB, JUMP, GRAVITY = 90, 200, 70, 270, 900

local function update(self)
  local traits = world.traits(self)
  local heading = (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0)
  self.vx = heading * (input.held("run") and RUN or WALK)
  if heading ~= 0 then self.facing, traits.flip_x = heading, heading < 0 end
  -- Digging down lines the miner up with the shaft, so as to drop into it.
  if heading == 0 and input.held("down") then self.vx = 12 * (8 - (self.x + self.w / 2) % 16) end

  if (traits.blocked_left or traits.blocked_right) and heading ~= 0 then
    local step_is_low = not world.solid_in(self.x + math.min(heading, 0), self.y - 16, self.w + 1, self.h)
    if input.held("up") then
      self.vy = -CLIMB
    elseif traits.blocked_down and step_is_low and not input.held("dig") then
      self.x, self.y = self.x + heading, self.y - 16
    end
  end
  if input.pressed("jump") and traits.blocked_down then
    self.vy = -JUMP
    sound.play("sound/jump.wav")
  end
  traits.frame = (vars.crowned and 3 or 0) + (heading == 0 and 0 or 1 + math.floor(clock() * 9) % 2)
end

local function spawn(x, y)
  return world.spawn({x = x, y = y, w = 10, h = 14, ay = GRAVITY, image = "art/miner.png", facing = 1, update = update},
    {frame_w = 16, layer = 2, picture = {x = -3, y = -1, w = 16, h = 16}})
end

return {spawn = spawn}
