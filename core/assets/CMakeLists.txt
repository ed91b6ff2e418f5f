loopgraph_library(assets
    USES loopgraph::model
    USES_PRIVATELY loopgraph::disk loopgraph::lua)
