loopgraph_library(machine
    USES loopgraph::model)
