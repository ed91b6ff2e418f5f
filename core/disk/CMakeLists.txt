find_package(SQLite3 REQUIRED)
loopgraph_library(disk
    USES loopgraph::format loopgraph::world
    USES_PRIVATELY SQLite::SQLite3)
