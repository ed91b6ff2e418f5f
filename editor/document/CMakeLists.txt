loopgraph_library(document
    SOURCES document.cpp
    USES loopgraph::core loopgraph::edit Qt6::Gui)
set_target_properties(loopgraph_document PROPERTIES AUTOMOC ON)
