loopgraph_library(edit
    USES loopgraph::model)
