loopgraph_library(picture
    USES loopgraph::pack
    USES_PRIVATELY loopgraph::check loopgraph::diagram loopgraph::disk loopgraph::exchange loopgraph::format
                   loopgraph::layout Qt6::Svg)

add_executable(export-picture main.cpp)
target_link_libraries(export-picture PRIVATE loopgraph::console loopgraph::exchange loopgraph::picture Qt6::Gui)
set_target_properties(export-picture PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/loopgraph INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS export-picture DESTINATION libexec/loopgraph)
add_dependencies(loopgraph export-picture)
