loopgraph_library(shell
    USES Qt6::Widgets
    USES_PRIVATELY loopgraph::diagram Qt6::Svg)
set_target_properties(loopgraph_shell PROPERTIES AUTOMOC ON)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(loopgraph_shell icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})
