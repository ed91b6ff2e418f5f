loopgraph_library(chart
    USES loopgraph::format
    USES_PRIVATELY loopgraph::edit loopgraph::merge PkgConfig::loopgraph_utf8proc)
