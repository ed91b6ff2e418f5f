loopgraph_library(scene
    SOURCES boxes.cpp face.cpp labels.cpp lanes.cpp maze.cpp obstacles.cpp router.cpp scene.cpp terrain.cpp untangle.cpp
    USES loopgraph::model)
