loopgraph_library(lab
    USES loopgraph::panels loopgraph::debugger
    USES_PRIVATELY loopgraph::disk loopgraph::player loopgraph::shell)
