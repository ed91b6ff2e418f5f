loopgraph_library(model
    SOURCES describe.cpp expression.cpp files.cpp game_index.cpp keys.cpp names.cpp problems.cpp text.cpp typing.cpp
            value.cpp version.cpp
    USES_PRIVATELY PkgConfig::loopgraph_utf8proc)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS LOOPGRAPH_VERSION="${PROJECT_VERSION}")
