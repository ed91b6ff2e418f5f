find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
loopgraph_library(platform
    USES loopgraph::format
    USES_PRIVATELY loopgraph::world SQLite::SQLite3 Threads::Threads)
