loopgraph_library(window
    USES loopgraph::chart loopgraph::findings loopgraph::lab loopgraph::playtest loopgraph::preview
         loopgraph::scripts
    USES_PRIVATELY loopgraph::assets loopgraph::dialogue loopgraph::disk loopgraph::exchange loopgraph::layout
                   loopgraph::pack loopgraph::picture loopgraph::templates)
set_target_properties(loopgraph_window PROPERTIES AUTOMOC ON)
