#pragma once

#include "editor/tools/chart/dot_parser.hpp"

namespace loopgraph::chart::dot {

/// What `\G`, `\N`, `\T` and `\H` stand for.
struct EscapeValues {
    std::string_view graph;
    std::string_view node;
    std::string_view tail;
    std::string_view head;
};

/// The text that Graphviz would show. A record has a line for each field, and a table one for each row.
std::string shownText(const DotId& label, const EscapeValues& names, bool isRecord, ChartBuilder& builder);

}  // namespace loopgraph::chart::dot
