loopgraph_library(preview
    USES loopgraph::panels loopgraph::player
    USES_PRIVATELY loopgraph::layout loopgraph::shell)
set_target_properties(loopgraph_preview PROPERTIES AUTOMOC ON)
