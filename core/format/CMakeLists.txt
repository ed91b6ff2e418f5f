loopgraph_library(format
    USES loopgraph::model
    USES_HEADERS_OF nlohmann_json::nlohmann_json)
