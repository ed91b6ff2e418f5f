loopgraph_library(ui
    USES loopgraph::play)
