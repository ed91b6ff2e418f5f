loopgraph_library(playtest
    SOURCES game_pane.cpp play_test.cpp
    USES loopgraph::canvas loopgraph::player loopgraph::shell)
set_target_properties(loopgraph_playtest PROPERTIES AUTOMOC ON)
