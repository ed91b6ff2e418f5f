loopgraph_library(exchange
    USES loopgraph::chart
    USES_PRIVATELY loopgraph::disk loopgraph::layout loopgraph::templates)
