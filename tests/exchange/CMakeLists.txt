loopgraph_test(import_test.cpp USES loopgraph::chart)
loopgraph_test(properties_test.cpp SOURCES ../check/random_game.cpp USES loopgraph::chart)
loopgraph_test(programs_test.cpp WINDOWS USES loopgraph::editor_driver RUNS loopgraph)
loopgraph_test(merge_test.cpp SOURCES ../check/random_game.cpp USES loopgraph::merge RUNS loopgraph)
