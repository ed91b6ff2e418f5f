loopgraph_library(test_support
    SOURCES games.cpp generated_games.cpp
    USES loopgraph::core)
set_source_files_properties(games.cpp PROPERTIES COMPILE_DEFINITIONS
    "LOOPGRAPH_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LOOPGRAPH_PROGRAM_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
