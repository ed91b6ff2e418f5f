loopgraph_library(fixes
    USES loopgraph::check loopgraph::edit
    USES_PRIVATELY loopgraph::lua)
