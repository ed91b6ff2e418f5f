loopgraph_test(bindings_test.cpp)
loopgraph_test(sandbox_test.cpp USES PkgConfig::loopgraph_lua)
loopgraph_test(tooling_test.cpp RUNS loopgraph)
