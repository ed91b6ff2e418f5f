find_package(Threads REQUIRED)

loopgraph_library(debugger
    USES loopgraph::ui Threads::Threads)
