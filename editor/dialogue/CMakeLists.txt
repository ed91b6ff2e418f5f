loopgraph_library(dialogue
    USES loopgraph::diagram loopgraph::panels
    USES_PRIVATELY loopgraph::format loopgraph::shell)
