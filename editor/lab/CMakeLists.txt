loopgraph_library(lab
    USES loopgraph::panels loopgraph::play
    USES_PRIVATELY loopgraph::disk loopgraph::player)
