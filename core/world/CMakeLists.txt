loopgraph_library(world
    USES loopgraph::media loopgraph::model)
