loopgraph_library(lab
    USES loopgraph::panels loopgraph::core
    USES_PRIVATELY loopgraph::disk loopgraph::player loopgraph::shell)
