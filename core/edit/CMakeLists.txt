loopgraph_library(edit
    SOURCES bulk.cpp clip.cpp declared.cpp edit.cpp naming.cpp relations.cpp rule_text.cpp
    USES loopgraph::model)
