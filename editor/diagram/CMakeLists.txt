loopgraph_library(diagram
    SOURCES arrow_painting.cpp box_painting.cpp diagram.cpp easel.cpp painting.cpp sketch.cpp theme.cpp
    USES loopgraph::layout Qt6::Gui)
