# The public loopgraph::core: what stands behind the headers in core/include.
loopgraph_library(core
    SOURCES checking.cpp engine.cpp sitting.cpp
    USES_PRIVATELY loopgraph::check loopgraph::disk loopgraph::play loopgraph::screen)
