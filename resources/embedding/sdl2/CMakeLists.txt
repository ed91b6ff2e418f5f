# A game under SDL2's window and a main loop of its own, with no Qt:
#   cmake -B build && cmake --build build && build/rain [GAME]
cmake_minimum_required(VERSION 3.22)
project(rain LANGUAGES CXX)

if(NOT TARGET loopgraph::core)
    find_package(loopgraph REQUIRED COMPONENTS core)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf)
find_file(FONT NAMES Inter-Medium.otf DejaVuSans.ttf PATHS /usr/share/fonts REQUIRED
          PATH_SUFFIXES opentype/inter truetype/dejavu dejavu dejavu-sans-fonts TTF)

add_executable(rain main.cpp painter.cpp)
target_link_libraries(rain PRIVATE loopgraph::core PkgConfig::sdl)
target_compile_definitions(rain PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}" FONT="${FONT}")
