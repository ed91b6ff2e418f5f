loopgraph_library(play
    USES loopgraph::format loopgraph::runtime)
