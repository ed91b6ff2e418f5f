loopgraph_library(playtest
    SOURCES canvas_lights.cpp game_pane.cpp news_box.cpp play_test.cpp run_facts.cpp run_panel.cpp
            tests_panel.cpp timeline.cpp trace_panel.cpp
    USES loopgraph::canvas loopgraph::debugger loopgraph::player loopgraph::shell)
set_target_properties(loopgraph_playtest PROPERTIES AUTOMOC ON)
