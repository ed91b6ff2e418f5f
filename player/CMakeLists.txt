loopgraph_library(player
    SOURCES game_view.cpp open_gl.cpp
    USES loopgraph::core Qt6::OpenGLWidgets)
set_target_properties(loopgraph_player PROPERTIES AUTOMOC ON)
