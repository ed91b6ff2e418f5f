loopgraph_library(world
    SOURCES assets.cpp box_tree.cpp draw_list.cpp physics.cpp simulation.cpp simulation_drawing.cpp store.cpp
            tile_grid.cpp timer_queue.cpp voice_list.cpp
    USES loopgraph::model)
