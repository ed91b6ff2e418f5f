# Gives loopgraph::c, loopgraph::core and, where Qt is at hand, loopgraph::player, loopgraph::editor and
# loopgraph_add_editor().
# `COMPONENTS core` does not look for Qt, and `COMPONENTS player` insists on it. `COMPONENTS c` needs nothing.

include("${CMAKE_CURRENT_LIST_DIR}/c.cmake")
set(loopgraph_c_FOUND TRUE)
if(loopgraph_FIND_COMPONENTS STREQUAL "c")
    return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(SQLite3)
find_dependency(Threads)
pkg_check_modules(loopgraph_utf8proc QUIET IMPORTED_TARGET libutf8proc)
pkg_search_module(loopgraph_lua QUIET IMPORTED_TARGET lua5.4-c++ lua++5.4 lua++)
pkg_check_modules(loopgraph_codecs QUIET IMPORTED_TARGET libpng libjpeg lcms2 libexif sndfile vorbisfile harfbuzz)
pkg_check_modules(loopgraph_map_codecs QUIET IMPORTED_TARGET expat zlib libzstd stringencoders)
if(NOT loopgraph_utf8proc_FOUND OR NOT loopgraph_lua_FOUND OR NOT loopgraph_codecs_FOUND OR NOT loopgraph_map_codecs_FOUND)
    set(loopgraph_FOUND FALSE)
    string(CONCAT loopgraph_NOT_FOUND_MESSAGE
           "It needs utf8proc, Lua 5.4 and decoders of images, sound, fonts and maps: on Debian, libutf8proc-dev, liblua5.4-dev, "
           "libexpat1-dev, zlib1g-dev, libzstd-dev, libmodpbase64-dev, "
           "libpng-dev, libjpeg-dev, liblcms2-dev, libexif-dev, libsndfile1-dev, libvorbis-dev and libharfbuzz-dev.")
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/core.cmake")
set(loopgraph_core_FOUND TRUE)

set(loopgraph_player_FOUND FALSE)
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/player.cmake" AND NOT loopgraph_FIND_COMPONENTS STREQUAL "core")
    find_package(Qt6 QUIET COMPONENTS Widgets OpenGLWidgets)
    pkg_check_modules(loopgraph_keymaps QUIET IMPORTED_TARGET xkbcommon-x11 wayland-client)
    if(TARGET Qt6::OpenGLWidgets AND loopgraph_keymaps_FOUND)
        include("${CMAKE_CURRENT_LIST_DIR}/player.cmake")
        include("${CMAKE_CURRENT_LIST_DIR}/editor.cmake")
        include("${CMAKE_CURRENT_LIST_DIR}/add_editor.cmake")
        set(loopgraph_player_FOUND TRUE)
        set(loopgraph_editor_FOUND TRUE)
    endif()
endif()
if(loopgraph_FIND_REQUIRED_player AND NOT loopgraph_player_FOUND)
    set(loopgraph_FOUND FALSE)
    string(CONCAT loopgraph_NOT_FOUND_MESSAGE
           "Its player needs a copy that was built without LOOPGRAPH_CORE_ONLY, Qt 6 and the keymap libraries: "
           "on Debian, qt6-base-dev, libqt6opengl6-dev, libxkbcommon-x11-dev and libwayland-dev.")
endif()
