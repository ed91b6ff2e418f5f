loopgraph_library(check
    USES loopgraph::machine
    USES_PRIVATELY loopgraph::format loopgraph::lua loopgraph::play loopgraph::symbolic)
