loopgraph_test(examples_test.cpp RUNS loopgraph)
