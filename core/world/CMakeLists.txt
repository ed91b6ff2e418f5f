loopgraph_library(world
    SOURCES assets.cpp box_tree.cpp draw_list.cpp physics.cpp sounds.cpp store.cpp tile_map.cpp timers.cpp
            world.cpp world_drawing.cpp
    USES loopgraph::model)
