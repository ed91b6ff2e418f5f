loopgraph_library(chart
    USES loopgraph::format
    USES_PRIVATELY loopgraph::edit PkgConfig::loopgraph_utf8proc)
