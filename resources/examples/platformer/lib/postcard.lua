-- The picture behind the title and the endings.
return function(map, options)
  world.load_map(map)
  world.spawn({x = 256, y = 48, image = "art/lighthouse.png"}, {frame_w = 48, frame = options.lit and 1 or 0})
  world.spawn({x = 44, y = 141, image = "art/wick.png"}, {frame_w = 16, animation = options.wick})
end
