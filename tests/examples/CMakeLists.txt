find_package(SQLite3 REQUIRED)

loopgraph_test(examples_test.cpp USES SQLite::SQLite3 RUNS loopgraph)
