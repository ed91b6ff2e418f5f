loopgraph_library(lua
    USES_PRIVATELY loopgraph::model PkgConfig::loopgraph_lua)
