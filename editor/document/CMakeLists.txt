loopgraph_library(document
    USES loopgraph::edit Qt6::Gui
    USES_PRIVATELY loopgraph::disk loopgraph::layout)
set_target_properties(loopgraph_document PROPERTIES AUTOMOC ON)
