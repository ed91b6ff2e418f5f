loopgraph_library(lab
    SOURCES experiment.cpp machine_view.cpp simulated_machine.cpp timing_lab.cpp
    USES loopgraph::panels
    USES_PRIVATELY loopgraph::player)
