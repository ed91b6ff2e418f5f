loopgraph_library(layout
    SOURCES arrange.cpp estimate.cpp layout.cpp pieces.cpp rows.cpp seating.cpp table.cpp
    USES loopgraph::scene)
