loopgraph_library(scripts
    SOURCES error_bar.cpp find_bar.cpp indenting.cpp lua_highlighter.cpp own_editor.cpp script_editor.cpp
            script_pane.cpp
    USES loopgraph::panels loopgraph::shell)
set_target_properties(loopgraph_scripts PROPERTIES AUTOMOC ON)
