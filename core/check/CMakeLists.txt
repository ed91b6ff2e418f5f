loopgraph_library(check
    USES loopgraph::machine loopgraph::symbolic
    USES_PRIVATELY loopgraph::format loopgraph::lua loopgraph::play)
