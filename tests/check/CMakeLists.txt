loopgraph_library(test_families
    SOURCES families.cpp
    USES loopgraph::model)

loopgraph_test(findings_test.cpp USES loopgraph::test_families RUNS loopgraph)
loopgraph_test(proofs_test.cpp USES loopgraph::test_families RUNS loopgraph)
loopgraph_test(random_test.cpp SOURCES brute_force.cpp random_game.cpp)
loopgraph_test(threads_test.cpp USES loopgraph::test_families)
loopgraph_test(live_check_test.cpp USES loopgraph::findings loopgraph::test_families)
loopgraph_test(script_findings_test.cpp)
