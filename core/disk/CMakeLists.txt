find_package(SQLite3 REQUIRED)
loopgraph_library(disk
    SOURCES disk.cpp disk_store.cpp game_file.cpp save_keeper.cpp store_database.cpp
    USES loopgraph::format loopgraph::world
    USES_PRIVATELY SQLite::SQLite3)
