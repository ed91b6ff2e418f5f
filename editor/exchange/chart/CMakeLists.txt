loopgraph_library(chart
    SOURCES appendix.cpp arrow_labels.cpp chart.cpp chart_of_game.cpp convert.cpp dot_labels.cpp dot_reader.cpp
            dot_syntax.cpp dot_writer.cpp flow.cpp game_of_chart.cpp markup.cpp mermaid_flowchart.cpp
            mermaid_reader.cpp mermaid_states.cpp mermaid_syntax.cpp mermaid_writer.cpp settle.cpp
    USES loopgraph::edit loopgraph::format
    USES_PRIVATELY PkgConfig::loopgraph_utf8proc)
