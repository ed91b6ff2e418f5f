loopgraph_library(scripts
    USES loopgraph::panels loopgraph::shell
    USES_PRIVATELY loopgraph::format loopgraph::lua loopgraph::templates)
set_target_properties(loopgraph_scripts PROPERTIES AUTOMOC ON)
