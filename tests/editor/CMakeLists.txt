loopgraph_library(editor_driver
    SOURCES editor_driver.cpp
    USES loopgraph::window loopgraph::layout loopgraph::templates loopgraph::test_support Qt6::Test)

loopgraph_test(edit_test.cpp USES loopgraph::edit)
loopgraph_test(rule_text_test.cpp USES loopgraph::edit)
loopgraph_test(suggestions_test.cpp USES loopgraph::edit)
loopgraph_test(drawing_test.cpp WINDOWS USES loopgraph::editor_driver)
loopgraph_test(canvas_test.cpp WINDOWS USES loopgraph::editor_driver)
loopgraph_test(files_test.cpp WINDOWS USES loopgraph::editor_driver RUNS loopgraph-editor)
loopgraph_test(recovery_test.cpp WINDOWS USES loopgraph::editor_driver)
loopgraph_test(playing_test.cpp WINDOWS USES loopgraph::editor_driver RUNS loopgraph-player)
loopgraph_test(time_travel_test.cpp USES loopgraph::debugger)
loopgraph_test(lab_test.cpp WINDOWS USES loopgraph::editor_driver)
loopgraph_test(scripts_test.cpp WINDOWS USES loopgraph::editor_driver)
loopgraph_test(game_copies_test.cpp WINDOWS USES loopgraph::editor_driver RUNS loopgraph)
loopgraph_test(wayland_test.cpp WINDOWS USES Qt6::Gui RUNS loopgraph-editor loopgraph-player)
loopgraph_test(mentions_test.cpp USES loopgraph::edit)
loopgraph_test(rename_notice_test.cpp WINDOWS USES loopgraph::editor_driver)
