find_package(Threads REQUIRED)

loopgraph_library(debugger
    SOURCES debugger.cpp inspection.cpp journal.cpp replica.cpp spares.cpp time_machine.cpp trials.cpp
    USES loopgraph::core Threads::Threads)
