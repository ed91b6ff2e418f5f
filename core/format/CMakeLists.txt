loopgraph_library(format
    SOURCES game_reader.cpp game_writer.cpp json_fields.cpp json_syntax.cpp json_tree.cpp json_writer.cpp
            save_file.cpp source.cpp
    USES loopgraph::model
    USES_PRIVATELY PkgConfig::loopgraph_utf8proc
    USES_HEADERS_OF nlohmann_json::nlohmann_json)
