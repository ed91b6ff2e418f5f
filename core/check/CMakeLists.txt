loopgraph_library(check
    USES loopgraph::machine loopgraph::platform
    USES_PRIVATELY loopgraph::play)
