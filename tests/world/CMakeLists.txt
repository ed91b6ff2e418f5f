loopgraph_test(physics_test.cpp)
loopgraph_test(services_test.cpp SOURCES ../core/allocations.cpp)
loopgraph_test(store_test.cpp)
loopgraph_test(media_test.cpp WINDOWS USES loopgraph::player)
