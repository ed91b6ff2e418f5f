loopgraph_test(editor_test.cpp WINDOWS
    SOURCES action_log.cpp input_driver.cpp random_user.cpp pane_actions.cpp editor_fixture.cpp
    USES loopgraph::editor_driver)
