loopgraph_library(console
    SOURCES console.cpp
    USES loopgraph::disk loopgraph::play)
