loopgraph_library(machine
    SOURCES evaluator.cpp machine.cpp program.cpp
    USES loopgraph::model)
