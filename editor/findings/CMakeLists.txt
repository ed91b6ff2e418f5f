loopgraph_library(findings
    USES loopgraph::canvas loopgraph::check)
set_target_properties(loopgraph_findings PROPERTIES AUTOMOC ON)
