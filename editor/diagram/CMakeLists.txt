loopgraph_library(diagram
    SOURCES diagram.cpp theme.cpp
    USES loopgraph::layout Qt6::Gui)
