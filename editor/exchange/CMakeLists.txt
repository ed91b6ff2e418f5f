add_subdirectory(chart)

find_package(Qt6 REQUIRED COMPONENTS Svg)
loopgraph_library(exchange
    SOURCES diagram_file.cpp picture.cpp
    USES loopgraph::chart
    USES_PRIVATELY loopgraph::diagram loopgraph::disk Qt6::Svg)
