loopgraph_library(findings
    SOURCES findings_panel.cpp live_check.cpp
    USES loopgraph::canvas loopgraph::shell)
set_target_properties(loopgraph_findings PROPERTIES AUTOMOC ON)
