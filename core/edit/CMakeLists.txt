loopgraph_library(edit
    SOURCES bulk.cpp clip.cpp declared.cpp edit.cpp mentions.cpp naming.cpp relations.cpp renames.cpp rule_text.cpp
    USES loopgraph::model)
