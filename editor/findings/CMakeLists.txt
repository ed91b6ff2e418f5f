loopgraph_library(findings
    USES loopgraph::canvas loopgraph::fixes loopgraph::panels
    USES_PRIVATELY loopgraph::format loopgraph::shell)
set_target_properties(loopgraph_findings PROPERTIES AUTOMOC ON)
