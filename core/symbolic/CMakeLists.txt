# BuDDy comes with neither a CMake package nor a pkg-config file.
find_library(LOOPGRAPH_BUDDY bdd REQUIRED)
find_package(Threads REQUIRED)
loopgraph_library(symbolic
    USES loopgraph::machine bdd
    USES_PRIVATELY loopgraph::platform Threads::Threads)
