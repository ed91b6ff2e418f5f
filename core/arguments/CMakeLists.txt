find_package(CLI11 REQUIRED)

loopgraph_library(arguments
    USES loopgraph::console
    USES_HEADERS_OF CLI11::CLI11)
# Parsing arguments takes no time, but optimising CLI11 takes half a minute.
target_compile_options(loopgraph_arguments PRIVATE -O0)
