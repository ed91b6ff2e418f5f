loopgraph_library(world
    USES loopgraph::model)
