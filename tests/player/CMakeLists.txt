loopgraph_test(screen_test.cpp)
loopgraph_test(view_test.cpp WINDOWS USES loopgraph::player)
loopgraph_test(picture_test.cpp WINDOWS USES loopgraph::player)
loopgraph_test(program_test.cpp WINDOWS USES Qt6::Gui RUNS loopgraph-player loopgraph)
