loopgraph_library(window
    SOURCES canvas_menus.cpp file_menu.cpp help_menu.cpp main_window.cpp play_menu.cpp script_menu.cpp
            welcome.cpp
    USES loopgraph::findings loopgraph::lab loopgraph::playtest loopgraph::scripts loopgraph::templates)
set_target_properties(loopgraph_window PROPERTIES AUTOMOC ON)
