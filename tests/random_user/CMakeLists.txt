loopgraph_test(editor_test.cpp WINDOWS
    SOURCES diary.cpp hands.cpp random_user.cpp sitting.cpp
    USES loopgraph::editor_driver)
