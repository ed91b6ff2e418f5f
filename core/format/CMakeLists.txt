loopgraph_library(format
    USES loopgraph::model
    USES_PRIVATELY PkgConfig::loopgraph_utf8proc
    USES_HEADERS_OF nlohmann_json::nlohmann_json)
