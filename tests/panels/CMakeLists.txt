loopgraph_test(inspector_test.cpp WINDOWS USES loopgraph::panels)
loopgraph_test(lists_test.cpp WINDOWS USES loopgraph::panels)
loopgraph_test(bulk_test.cpp WINDOWS USES loopgraph::panels)
loopgraph_test(look_test.cpp WINDOWS USES loopgraph::panels loopgraph::ui)
