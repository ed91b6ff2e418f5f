loopgraph_library(fuzz_targets
    SOURCES diagrams.cpp expressions.cpp games.cpp maps.cpp media.cpp merges.cpp patterns.cpp plays.cpp saves.cpp
        targets.cpp
    USES loopgraph::test_support
    USES_PRIVATELY loopgraph::chart loopgraph::debugger loopgraph::merge loopgraph::script loopgraph::tiled
        PkgConfig::loopgraph_lua)

loopgraph_test(replay_test.cpp USES loopgraph::fuzz_targets)

# It needs clang, and the flags that the script `fuzz` gives.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE loopgraph::fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
