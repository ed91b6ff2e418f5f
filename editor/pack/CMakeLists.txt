add_library(loopgraph_pack INTERFACE)
add_library(loopgraph::pack ALIAS loopgraph_pack)
