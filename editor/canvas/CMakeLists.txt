loopgraph_library(canvas
    USES loopgraph::diagram loopgraph::document loopgraph::shell
    USES_PRIVATELY loopgraph::format loopgraph::layout)
set_target_properties(loopgraph_canvas PROPERTIES AUTOMOC ON)
