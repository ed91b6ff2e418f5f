pkg_check_modules(loopgraph_codecs REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg lcms2 libexif sndfile vorbisfile harfbuzz)

loopgraph_library(media
    USES_PRIVATELY loopgraph::model PkgConfig::loopgraph_codecs PkgConfig::loopgraph_utf8proc)
