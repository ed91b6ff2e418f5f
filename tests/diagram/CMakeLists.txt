loopgraph_test(diagram_test.cpp SOURCES flaws.cpp USES loopgraph::diagram loopgraph::layout)
loopgraph_test(layout_test.cpp SOURCES flaws.cpp USES loopgraph::diagram loopgraph::layout)
