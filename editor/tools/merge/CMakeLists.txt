loopgraph_library(merge
    USES loopgraph::format)
