pkg_check_modules(loopgraph_map_codecs REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd stringencoders)

loopgraph_library(tiled
    USES loopgraph::format loopgraph::world
    USES_PRIVATELY PkgConfig::loopgraph_map_codecs)
