find_package(Threads REQUIRED)

loopgraph_library(debugger
    USES loopgraph::core Threads::Threads)
