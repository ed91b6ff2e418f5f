loopgraph_library(runtime
    USES loopgraph::machine loopgraph::script loopgraph::world
    USES_PRIVATELY loopgraph::format loopgraph::tiled)
