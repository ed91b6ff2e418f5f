loopgraph_library(layout
    SOURCES layout.cpp
    USES loopgraph::model)
