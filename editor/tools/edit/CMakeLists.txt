loopgraph_library(edit
    USES loopgraph::model
    USES_PRIVATELY loopgraph::lua)
