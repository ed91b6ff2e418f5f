add_library(loopgraph_exchange INTERFACE)
add_library(loopgraph::exchange ALIAS loopgraph_exchange)
