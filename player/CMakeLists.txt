loopgraph_library(player
    SOURCES
        frame_loop.cpp game_input.cpp game_view.cpp keyboard.cpp open_gl.cpp prompt.cpp
        paint/backdrop.cpp paint/page.cpp paint/parts.cpp paint/scene_painter.cpp paint/sheet.cpp
    USES loopgraph::core Qt6::OpenGLWidgets)
set_target_properties(loopgraph_player PROPERTIES AUTOMOC ON)

find_package(CLI11 REQUIRED)
add_executable(loopgraph-player program/main.cpp program/player.cpp program/save_keeper.cpp)
target_link_libraries(loopgraph-player PRIVATE loopgraph::console loopgraph::player CLI11::CLI11)
