loopgraph_library(panels
    USES loopgraph::document Qt6::Widgets
    USES_PRIVATELY loopgraph::assets loopgraph::diagram loopgraph::disk loopgraph::format loopgraph::layout
                   loopgraph::player loopgraph::shell loopgraph::templates)
set_target_properties(loopgraph_panels PROPERTIES AUTOMOC ON)
