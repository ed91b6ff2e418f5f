loopgraph_library(play
    SOURCES play_file.cpp playback.cpp recorder.cpp
    USES loopgraph::format loopgraph::runtime)
