loopgraph_library(console
    USES loopgraph::disk loopgraph::play)
