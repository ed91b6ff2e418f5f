# The public loopgraph::core: the session, and its face in core/include.
loopgraph_library(core
    USES loopgraph::disk loopgraph::play loopgraph::ui
    USES_PRIVATELY loopgraph::check)
