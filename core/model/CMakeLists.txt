loopgraph_library(model
    USES_PRIVATELY PkgConfig::loopgraph_utf8proc)
target_compile_definitions(loopgraph_model PRIVATE LOOPGRAPH_VERSION="${PROJECT_VERSION}")
