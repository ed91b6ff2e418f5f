cmake_minimum_required(VERSION 3.22)
project(loopgraph VERSION 1.0.0 LANGUAGES CXX)

option(LOOPGRAPH_CORE_ONLY "Build only the core, which needs no Qt" OFF)
option(LOOPGRAPH_TESTS "Build the tests and benchmarks" ON)
option(LOOPGRAPH_UNITY_BUILD "Compile each library as one unit: faster from scratch, slower after an edit" ON)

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
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)  # moc needs no library built first.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -fno-semantic-interposition)
include(resources/cmake/library.cmake)

add_subdirectory(core)
if(NOT LOOPGRAPH_CORE_ONLY)
    find_package(Qt6 6.4 QUIET COMPONENTS Widgets OpenGLWidgets)
    if(Qt6_FOUND OR PROJECT_IS_TOP_LEVEL)
        foreach(part arguments assets)  # Only programs need these, and with them CLI11.
            add_subdirectory(core/${part})
        endforeach()
    endif()
    if(Qt6_FOUND)
        add_subdirectory(player)
    else()
        message(NOTICE "loopgraph: Qt 6.4 or later was not found, so the editor and the player are left out.")
    endif()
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
add_subdirectory(editor/tools)
install(TARGETS loopgraph)
if(NOT Qt6_FOUND)
    return()
endif()

add_subdirectory(editor)
add_subdirectory(resources/install)

if(LOOPGRAPH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
