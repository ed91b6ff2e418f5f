loopgraph_library(assets
    USES loopgraph::model loopgraph::tiled
    USES_PRIVATELY loopgraph::disk loopgraph::lua)
