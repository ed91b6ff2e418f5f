loopgraph_library(panels
    USES loopgraph::document Qt6::Widgets
    USES_PRIVATELY loopgraph::diagram loopgraph::format loopgraph::layout loopgraph::player loopgraph::shell)
set_target_properties(loopgraph_panels PROPERTIES AUTOMOC ON)
