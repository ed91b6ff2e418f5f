loopgraph_test(releases_test.cpp SOURCES release_1/program.cpp USES loopgraph::player RUNS loopgraph loopgraph-player)
