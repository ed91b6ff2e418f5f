loopgraph_library(document
    SOURCES background.cpp document.cpp document_file.cpp folder_watch.cpp open_scripts.cpp path_watch.cpp
            recovery.cpp
    USES loopgraph::core loopgraph::edit Qt6::Gui
    USES_PRIVATELY loopgraph::layout)
set_target_properties(loopgraph_document PROPERTIES AUTOMOC ON)
