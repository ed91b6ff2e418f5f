# SDL is loaded only when it is needed, so the build wants no more than its headers.
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
pkg_check_modules(loopgraph_keymaps REQUIRED IMPORTED_TARGET GLOBAL xkbcommon-x11 wayland-client)
find_package(Threads REQUIRED)

loopgraph_library(player
    EXCEPT web
    USES loopgraph::console loopgraph::core loopgraph::ui Qt6::OpenGLWidgets
    USES_PRIVATELY loopgraph::arguments loopgraph::assets PkgConfig::loopgraph_keymaps Threads::Threads)
target_include_directories(loopgraph_player PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(loopgraph_player SYSTEM PUBLIC $<BUILD_INTERFACE:${SDL2_HEADERS}>)
set_target_properties(loopgraph_player PROPERTIES AUTOMOC ON)

add_executable(loopgraph-player program/main.cpp)
target_link_libraries(loopgraph-player PRIVATE loopgraph::player)
# A packed game carries each library that the player names.
target_link_options(loopgraph-player PRIVATE LINKER:--as-needed)

# The web's host is built by web/build. This gives lint the commands to compile it with.
file(GLOB_RECURSE web_host CONFIGURE_DEPENDS web/*.cpp)
add_library(web_host_for_lint OBJECT EXCLUDE_FROM_ALL ${web_host})
target_include_directories(web_host_for_lint PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(web_host_for_lint PRIVATE loopgraph::core PkgConfig::loopgraph_lua)
