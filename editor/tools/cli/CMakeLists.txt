find_package(CLI11 REQUIRED)

loopgraph_library(cli
    USES loopgraph::check loopgraph::console loopgraph::pack loopgraph::templates loopgraph::ui
    USES_PRIVATELY loopgraph::edit loopgraph::exchange loopgraph::layout loopgraph::merge)

add_executable(loopgraph main.cpp)
target_link_libraries(loopgraph PRIVATE loopgraph::cli CLI11::CLI11)
# Parsing arguments takes no time, but optimising CLI11 takes half a minute.
target_compile_options(loopgraph PRIVATE -O0)
