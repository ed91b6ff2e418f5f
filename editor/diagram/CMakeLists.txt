loopgraph_library(diagram
    USES loopgraph::geometry Qt6::Gui
    USES_PRIVATELY loopgraph::media)
