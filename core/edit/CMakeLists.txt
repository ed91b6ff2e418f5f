loopgraph_library(edit
    SOURCES clip.cpp edit.cpp naming.cpp relations.cpp
    USES loopgraph::model)
