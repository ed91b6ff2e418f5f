loopgraph_test(engine_test.cpp WINDOWS USES loopgraph::player)
loopgraph_test(c_test.cpp USES loopgraph::c)

loopgraph_test(installed_test.cpp WINDOWS RUNS loopgraph loopgraph_c loopgraph-player loopgraph-editor)
target_compile_definitions(test_embed_installed PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}" BUILD_FLAGS="${CMAKE_CXX_FLAGS}")

# That test builds the example against an installed copy. Here the compiler's warnings and clang-tidy see it.
# Who only builds the programs need not have its libraries.
pkg_check_modules(sdl_extras QUIET SDL2_ttf)
if(sdl_extras_FOUND AND EXISTS /usr/share/fonts/truetype/dejavu)
    add_subdirectory(${PROJECT_SOURCE_DIR}/resources/embedding/sdl2 sdl2)
    set_target_properties(rain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endif()
