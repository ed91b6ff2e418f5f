loopgraph_library(canvas
    SOURCES canvas.cpp canvas_editor.cpp canvas_input.cpp gestures.cpp minimap.cpp placing.cpp text_prompt.cpp
    USES loopgraph::diagram loopgraph::document loopgraph::layout loopgraph::shell)
set_target_properties(loopgraph_canvas PROPERTIES AUTOMOC ON)
