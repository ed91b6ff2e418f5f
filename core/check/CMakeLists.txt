loopgraph_library(check
    SOURCES check.cpp
    USES loopgraph::model
    USES_PRIVATELY loopgraph::machine loopgraph::play)
