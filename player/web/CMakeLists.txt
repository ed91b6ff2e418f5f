# The web runtime: the core as WebAssembly, and the script of the page. `build`, beside this, runs it through
# Emscripten. The programs' own build does not need it.
cmake_minimum_required(VERSION 3.22)
project(loopgraph_web LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder with Debian's source packages of the libraries")
set(RUNTIME ${PROJECT_BINARY_DIR}/runtime CACHE PATH "Where the runtime goes")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../)
file(STRINGS ${root}CMakeLists.txt version REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${version}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER env CCACHE_BASEDIR=${root} ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()
# A page must not tell where it was built.
add_compile_options(-Oz -fwasm-exceptions -sSUPPORT_LONGJMP=0 -DNDEBUG -ffile-prefix-map=${root}= -ffile-prefix-map=${SOURCES}/=)
include(libraries.cmake)
target_include_directories(libraries INTERFACE ${root} ${root}core/include)
target_compile_options(libraries INTERFACE -include ${PROJECT_SOURCE_DIR}/libcxx.hpp)

# The core, without the check and without what the browser does itself.
add_library(core STATIC)
foreach(part model format platform disk machine media world tiled lua script runtime play ui session)
    file(GLOB files CONFIGURE_DEPENDS ${root}core/${part}/*.cpp)
    list(FILTER files EXCLUDE REGEX "/(color_profile|font_file|image_decoder|sound_decoder|checking|engine|test_runner)\\.cpp$")
    add_library(core_${part} OBJECT ${files})
    set_target_properties(core_${part} PROPERTIES UNITY_BUILD ON)
    target_link_libraries(core_${part} PRIVATE libraries)
    target_link_libraries(core PRIVATE core_${part})
endforeach()
target_compile_definitions(core_model PRIVATE LOOPGRAPH_VERSION="${version}")
# These are where a game spends its time.
target_compile_options(core_world PRIVATE -Os)
target_compile_options(core_script PRIVATE -Os)

file(GLOB files CONFIGURE_DEPENDS host/*.cpp)
add_library(host OBJECT ${files})
set_target_properties(host PROPERTIES UNITY_BUILD ON)
target_link_libraries(host PRIVATE libraries)

# HarfBuzz is a third of the size, so a game without a font of its own gets a player without it.
add_executable(player no_fonts.cpp)
add_executable(player-with-fonts ${root}core/media/font_file.cpp)
target_link_libraries(player-with-fonts PRIVATE harfbuzz)
foreach(target player player-with-fonts)
    target_link_libraries(${target} PRIVATE host core libraries)
    target_link_options(${target} PRIVATE -Os -fwasm-exceptions -sSUPPORT_LONGJMP=0 --no-entry -sSTANDALONE_WASM
                        -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -Wl,--stack-first -Wno-version-check
                        -Wl,--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj)  # See host/smaller_libraries.cpp.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${RUNTIME})
endforeach()

find_program(ESBUILD esbuild REQUIRED)
file(GLOB page CONFIGURE_DEPENDS page/*.js page/*.css)
add_custom_command(OUTPUT ${RUNTIME}/page.js ${RUNTIME}/page.css
    COMMAND ${ESBUILD} page/main.js --bundle --minify --global-name=loopgraph --outfile=${RUNTIME}/page.js --log-level=warning
    COMMAND ${ESBUILD} page/page.css --minify --outfile=${RUNTIME}/page.css --log-level=warning
    DEPENDS ${page}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
file(GLOB document CONFIGURE_DEPENDS document/*.js document/*.css)
add_custom_command(OUTPUT ${RUNTIME}/document.js ${RUNTIME}/document.css
    COMMAND ${ESBUILD} document/main.js --bundle --minify --global-name=designDocument --outfile=${RUNTIME}/document.js --log-level=warning
    COMMAND ${ESBUILD} document/document.css --minify --outfile=${RUNTIME}/document.css --log-level=warning
    DEPENDS ${document} ${page}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
configure_file(document/document.html ${RUNTIME}/document.html COPYONLY)
add_custom_target(page ALL DEPENDS ${RUNTIME}/page.js ${RUNTIME}/document.js)

# The font of cards and menus. A page gets only the letters that its game can need.
foreach(font Inter-Medium.otf Inter-Bold.otf)
    find_file(${font} ${font} PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts
              NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    string(REPLACE Inter Default copy ${font})  # By its own name, lintian would take it for a stray copy.
    configure_file(${${font}} ${RUNTIME}/${copy} COPYONLY)
endforeach()

include(notices.cmake)
