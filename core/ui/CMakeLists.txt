loopgraph_library(ui
    USES loopgraph::play
    USES_PRIVATELY PkgConfig::loopgraph_utf8proc)
