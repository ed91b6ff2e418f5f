loopgraph_library(diagram
    USES loopgraph::geometry Qt6::Gui)
