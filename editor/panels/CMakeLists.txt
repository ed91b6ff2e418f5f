loopgraph_library(panels
    SOURCES panels.cpp declarations.hpp inspector.hpp outline.hpp
    USES loopgraph::document Qt6::Widgets)
set_target_properties(loopgraph_panels PROPERTIES AUTOMOC ON)
