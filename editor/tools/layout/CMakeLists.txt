loopgraph_library(layout
    USES loopgraph::geometry)
