-- Uses every Lua name of release 1, and logs what each gives.
local hero, traits, map

local function useObjects()
  world.background = "#102030"
  local floor = world.spawn({x = 0, y = 100, w = 100, h = 10, solid = true, tag = "floor"}, {one_way = true})
  hero = world.spawn({x = 10, y = 80, vx = 5, vy = 0, ax = 0, ay = 900, image = "dot.png",
                      color = "#ff000080", mine = 1}, {
    layer = 1, visible = true, round = false, angle = 0.5, picture = {x = 0, y = 0, w = 8, h = 8},
    frame_w = 4, frame_h = 4, frame = 1, flip_x = true, flip_y = true, ghost = false,
    animation = {first = 0, count = 2, fps = 10, repeats = false},
  })
  traits = world.traits(hero)
  function hero:update(dt) self.mine = self.mine + dt end
  function hero:after_physics() self.lowest = self.y end
  function hero:touch(other) self.on = other.tag end
  local gone = world.spawn{}
  gone:remove()
  world.teleport(hero, 20, 80)
  log(hero.w, hero.h, world.count(), #world.objects("floor"), #world.objects_at(1, 101),
      #world.objects_in(0, 0, 99, 99))
  log(world.solid_in(0, 99, 5, 5), world.solid_in(0, 99, 5, 5, floor), world.traits(gone).removed)
  world.layer(1, {parallax_x = 1, parallax_y = 0.5, visible = true})
  local camera = world.camera
  camera.x, camera.y, camera.zoom, camera.lag = 4, 6, 2, 0
  log(world.to_world(10, 10))
  log(world.to_screen(10, 10))
  camera.follow, camera.bounds = hero, {x = 0, y = 0, w = 1000, h = 1000}
  camera:jump()
end

local function useTiles()
  map = world.tile_map(16, 8)
  map.x, map.y, map.layer, map.visible = 500, 0, -1, true
  map:define("#", {solid = true, one_way = false, color = "#806040", image = "dot.png",
                   frame_w = 4, frame_h = 4, frame = 1})
  map:fill(0, 0, " #\n##")
  map:set(5, 5, "H")
  local found = map:find("H")[1]
  log(map:get(1, 0), found.column, found.row, found.x, found.y, found.w, found.h)
  log(map:cell_at(533, 9))
  log(map:corner(1, 1))
  map:clear()
end

function init()
  local old = store.get("bag")
  log(vars.level, params.depth, params.names[2], old and table.concat(old, "+"), old and old.deep.yes)
  if vars.level > 2 then return end
  store.put("bag", {"lamp", 2, 0.5, deep = {yes = true}})
  keep("shared", {n = 1})
  kept.shared.n = kept.shared.n + require("library").one
  say("Kept", kept.shared.n)
  useObjects()
  useTiles()
  local voice = sound.play("tick.wav", {volume = 0.5, pitch = 2, pan = -1, repeats = true})
  sound.set_volume(voice, 1)
  sound.stop(voice)
  sound.music("tick.wav", 0.5)
  local beat = every(0.2, function() print("beat", clock()) end)
  after(0.3, function()
    beat:cancel()
    log(hero.on, hero.lowest, traits.blocked_down, traits.blocked_up, traits.blocked_left, traits.blocked_right)
    log(traits.ground.tag, traits.finished, traits.frame, math.random(1000))
  end)
  log(loop_id(), gfx.size())
  log(gfx.image_size("dot.png"))
end

function event(e) log(e.type, e.key, e.x, e.y, e.text) end

function update(dt)
  if input.pressed("A") then log(dt, input.held("A"), input.mouse()) end
  if input.released("A") then log(input.held_for("A")) end
end

function after_physics()
  if input.pressed("C") then vars.coins = vars.coins + 1 end
  if input.pressed("R") then signal("again") end
end

function draw(alpha)
  gfx.rect(0, 0, 5, 5, "#ffffff", alpha)
  gfx.ellipse(0, 0, 5, 5, "#ffffff", 1)
  gfx.circle(5, 5, 2, "#ffffff")
  gfx.line(0, 0, 5, 5, "#ffffff", 2)
  gfx.image("dot.png", 0, 0, {w = 4, h = 4, color = "#ffffff", angle = 1,
                              frame_w = 4, frame_h = 4, frame = 1, flip_x = true})
  gfx.text("Zoë", 0, 0, {size = 12, color = "#ffffff", bold = true, align = "center", width = 100})
end

function pause() log("pause") end
function resume(result) log("resume", result) end
function finish() log("finish") end
