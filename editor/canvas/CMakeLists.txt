loopgraph_library(canvas
    USES loopgraph::diagram loopgraph::document loopgraph::shell
    USES_PRIVATELY loopgraph::assets loopgraph::disk loopgraph::layout loopgraph::templates)
set_target_properties(loopgraph_canvas PROPERTIES AUTOMOC ON)
