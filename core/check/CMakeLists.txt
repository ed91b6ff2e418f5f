loopgraph_library(check
    USES loopgraph::machine
    USES_PRIVATELY loopgraph::play loopgraph::symbolic)
