loopgraph_library(console
    USES loopgraph::core)
