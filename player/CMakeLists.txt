# SDL is loaded only when it is needed, so the build wants no more than its headers.
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
pkg_check_modules(loopgraph_vorbisfile REQUIRED IMPORTED_TARGET GLOBAL vorbisfile)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)

loopgraph_library(player
    SOURCES
        frame_loop.cpp game_input.cpp game_view.cpp game_widget.cpp keyboard.cpp open_gl.cpp prompt.cpp
        include/loopgraph/game_widget.hpp
        paint/backdrop.cpp paint/page.cpp paint/parts.cpp paint/scene_painter.cpp paint/sheet.cpp
        program/arguments.cpp program/player.cpp
        render/atlas.cpp render/batch.cpp render/lettering.cpp render/renderer.cpp
        sound/mixer.cpp sound/ogg_stream.cpp sound/sdl.cpp sound/speaker.cpp
    USES loopgraph::core Qt6::OpenGLWidgets
    USES_PRIVATELY loopgraph::console PkgConfig::loopgraph_vorbisfile Threads::Threads
    USES_HEADERS_OF CLI11::CLI11)
target_include_directories(loopgraph_player INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(loopgraph_player SYSTEM PRIVATE ${SDL2_HEADERS})
set_target_properties(loopgraph_player PROPERTIES AUTOMOC ON)

add_executable(loopgraph-player program/main.cpp)
target_link_libraries(loopgraph-player PRIVATE loopgraph::player)
