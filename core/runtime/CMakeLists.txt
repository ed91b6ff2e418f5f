loopgraph_library(runtime
    SOURCES happening.cpp input.cpp input_queue.cpp life.cpp pacer.cpp run.cpp run_queries.cpp
            variables.cpp
    USES loopgraph::machine loopgraph::world
    USES_PRIVATELY loopgraph::script)
