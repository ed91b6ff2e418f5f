loopgraph_library(disk
    USES loopgraph::format loopgraph::platform loopgraph::world)
