# The public loopgraph::core: what stands behind the headers in core/include.
loopgraph_library(core
    USES_PRIVATELY loopgraph::check loopgraph::disk loopgraph::ui)
