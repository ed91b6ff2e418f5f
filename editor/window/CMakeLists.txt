loopgraph_library(window
    SOURCES canvas_menus.cpp companions.cpp debugger_menu.cpp export_diagram.cpp export_game.cpp file_menu.cpp
            help_menu.cpp import_notice.cpp main_window.cpp play_docks.cpp play_menu.cpp questions.cpp
            rename_notice.cpp script_menu.cpp welcome.cpp
    USES loopgraph::findings loopgraph::lab loopgraph::playtest loopgraph::scripts loopgraph::templates
    USES_PRIVATELY loopgraph::picture loopgraph::pack)
set_target_properties(loopgraph_window PROPERTIES AUTOMOC ON)
