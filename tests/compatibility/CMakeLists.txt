loopgraph_test(releases_test.cpp SOURCES release_1/program.cpp USES loopgraph::player
    RUNS loopgraph loopgraph_c loopgraph-player)
target_compile_definitions(test_compatibility_releases PRIVATE
    C_LIBRARY="$<TARGET_FILE:loopgraph_c>" BUILD_FLAGS="${CMAKE_CXX_FLAGS}")
