loopgraph_library(window
    SOURCES canvas_menus.cpp file_menu.cpp help_menu.cpp main_window.cpp play_menu.cpp welcome.cpp
    USES loopgraph::findings loopgraph::panels loopgraph::playtest loopgraph::templates)
set_target_properties(loopgraph_window PROPERTIES AUTOMOC ON)
