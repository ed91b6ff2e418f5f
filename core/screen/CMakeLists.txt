loopgraph_library(screen
    SOURCES card.cpp controls.cpp
    USES loopgraph::runtime)
