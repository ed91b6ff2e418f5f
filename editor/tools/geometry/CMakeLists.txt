loopgraph_library(geometry
    USES loopgraph::model)
