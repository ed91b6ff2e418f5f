loopgraph_library(cli
    USES loopgraph::arguments loopgraph::check loopgraph::pack loopgraph::templates loopgraph::ui
    USES_PRIVATELY loopgraph::edit loopgraph::exchange loopgraph::layout loopgraph::merge)

add_executable(loopgraph main.cpp)
target_link_libraries(loopgraph PRIVATE loopgraph::cli)
