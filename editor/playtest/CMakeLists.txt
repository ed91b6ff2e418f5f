loopgraph_library(playtest
    USES loopgraph::canvas loopgraph::debugger loopgraph::player
    USES_PRIVATELY loopgraph::disk)
set_target_properties(loopgraph_playtest PROPERTIES AUTOMOC ON)
