loopgraph_library(test_support HEADERS tests
    USES loopgraph::check loopgraph::console loopgraph::core loopgraph::disk loopgraph::ui)
target_compile_definitions(loopgraph_test_support PRIVATE
    LOOPGRAPH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOOPGRAPH_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
