loopgraph_library(screen
    SOURCES card.cpp controls.cpp director.cpp rehearsal.cpp
    USES loopgraph::play)
