loopgraph_library(check
    SOURCES bad_plays.cpp check.cpp cover.cpp findings.cpp graph.cpp leaks.cpp moves.cpp outlook.cpp packing.cpp
            region.cpp relevance.cpp route.cpp search.cpp summary.cpp survey.cpp walk.cpp witness.cpp
            wording.cpp writes.cpp
    USES loopgraph::model
    USES_PRIVATELY loopgraph::machine loopgraph::play)
