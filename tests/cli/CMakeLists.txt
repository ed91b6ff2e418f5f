loopgraph_test(commands_test.cpp RUNS loopgraph)
