loopgraph_library(edit
    SOURCES clip.cpp edit.cpp naming.cpp relations.cpp rule_text.cpp
    USES loopgraph::model)
