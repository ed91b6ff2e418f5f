-- Three layers of scenery, the moving ones three pictures wide. They leapfrog to stay in front of the camera.
local WIDTH, HEIGHT, OUT_OF_REACH = 480, 270, 10000
local PARALLAX = {0, 0.1, 0.3}

local sky = {}
local pictures = {}

function sky.hang()
  for i, parallax in ipairs(PARALLAX) do
    world.layer(i - 4, {parallax_x = parallax, parallax_y = 0})
    local spare = parallax > 0 and 1 or 0
    for place = -spare, spare do
      local object = world.spawn({y = -OUT_OF_REACH, w = 0, h = 0, image = "art/backdrop.png"}, {
        layer = i - 4, frame_w = WIDTH, frame = i - 1,
        picture = {x = place * WIDTH, y = OUT_OF_REACH, w = WIDTH, h = HEIGHT},
      })
      table.insert(pictures, {object = object, parallax = parallax, x = 0})
    end
  end
end

function sky.follow_camera()
  local camera_x = world.camera.x
  for _, picture in ipairs(pictures) do
    local x = (camera_x * picture.parallax + WIDTH / 2) // WIDTH * WIDTH
    if x ~= picture.x then
      picture.x = x
      world.teleport(picture.object, x, -OUT_OF_REACH)
    end
  end
end

return sky
