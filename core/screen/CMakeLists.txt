loopgraph_library(screen
    SOURCES card.cpp controls.cpp director.cpp
    USES loopgraph::runtime)
