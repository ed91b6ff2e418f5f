cmake_minimum_required(VERSION 3.22)
project(loopgraph VERSION 1.0.0 LANGUAGES CXX)

option(LOOPGRAPH_CORE_ONLY "Build only the core, which needs no Qt" OFF)
option(LOOPGRAPH_TESTS "Build the tests and benchmarks" ON)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    find_program(CCACHE ccache)
    if(CCACHE)
        # With relative paths, every clone shares one cache.
        set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -fno-semantic-interposition)
# For our own targets only: a project that fetches this one sees just the two `include` folders.
include_directories(${PROJECT_SOURCE_DIR} core/include player/include)

# One library for each folder. USES names what it may call, so that dependencies point one way.
function(loopgraph_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;USES_PRIVATELY;USES_HEADERS_OF")
    add_library(loopgraph_${name} STATIC ${arg_SOURCES})
    add_library(loopgraph::${name} ALIAS loopgraph_${name})
    target_compile_features(loopgraph_${name} PUBLIC cxx_std_20)
    target_link_libraries(loopgraph_${name} PUBLIC ${arg_USES} PRIVATE ${arg_USES_PRIVATELY})
    # Not linked, or those who link the installed library would need these too.
    foreach(library ${arg_USES_HEADERS_OF})
        target_include_directories(loopgraph_${name} SYSTEM PRIVATE
                                   $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
    endforeach()
endfunction()

add_subdirectory(core)
if(NOT LOOPGRAPH_CORE_ONLY)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets)
    add_subdirectory(player)
endif()

# A project that fetches this one gets the libraries, and neither the editor nor anything to install.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
add_subdirectory(resources/cmake)
if(LOOPGRAPH_CORE_ONLY)
    return()
endif()

add_subdirectory(resources)
add_subdirectory(editor)
add_subdirectory(resources/install)

if(LOOPGRAPH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
