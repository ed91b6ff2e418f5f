add_subdirectory(chart)

loopgraph_library(exchange
    SOURCES diagram_file.cpp
    USES loopgraph::chart
    USES_PRIVATELY loopgraph::disk loopgraph::layout)

find_package(Qt6 REQUIRED COMPONENTS Svg)
loopgraph_library(picture
    SOURCES picture.cpp
    USES loopgraph::exchange
    USES_PRIVATELY loopgraph::diagram loopgraph::disk Qt6::Svg)

add_executable(export-picture picture_program.cpp)
target_link_libraries(export-picture PRIVATE loopgraph::console loopgraph::picture Qt6::Gui)
set_target_properties(export-picture PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/loopgraph INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS export-picture DESTINATION libexec/loopgraph)
