loopgraph_test(maps_test.cpp)
loopgraph_test(bad_files_test.cpp USES loopgraph::tiled)
loopgraph_test(pictures_test.cpp USES loopgraph::tiled Qt6::Gui)
loopgraph_test(references_test.cpp USES loopgraph::assets RUNS loopgraph loopgraph-player)
