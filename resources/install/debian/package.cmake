# The .deb, which `./dev package` has CPack make.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/maintainer.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/policy.cmake)
set(CPACK_LOOPGRAPH_SOURCE_DIR ${PROJECT_SOURCE_DIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "make 2D games by drawing the graph of their main loops")
set(CPACK_PACKAGE_DESCRIPTION
"Every game is a graph of main loops: title, stages, pause menu, game over.
loopgraph makes that drawing the program. Its editor plays the graph at once,
proves that no play gets stuck, and lets you fill the loops with Lua or C++.
It also has a player, a command line, examples and libraries for C and C++.")

# CPack could write this file, but would warn of each module that has no SONAME.
file(CONFIGURE OUTPUT shlibs CONTENT "libloopgraph 1 loopgraph (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers ${CMAKE_CURRENT_BINARY_DIR}/shlibs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is opened at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libsdl2-2.0-0, libgl1, libgl1-mesa-dri, fontconfig, patchelf, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, xdg-utils")
# What a game in C++ needs to be built.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
    g++ cmake make pkgconf qt6-base-dev libqt6opengl6-dev libgl-dev libxkbcommon-x11-dev libwayland-dev liblua5.4-dev libsqlite3-dev
    libexpat1-dev zlib1g-dev libzstd-dev libmodpbase64-dev
    libbdd-dev libutf8proc-dev libpng-dev libjpeg-dev liblcms2-dev libexif-dev libsndfile1-dev libvorbis-dev libharfbuzz-dev)
include(CPack)
