loopgraph_library(disk
    SOURCES disk.cpp game_file.cpp
    USES loopgraph::format)
