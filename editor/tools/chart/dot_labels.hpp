#pragma once

#include "editor/tools/chart/dot_syntax.hpp"

namespace loopgraph::chart::dot {

/// What `\G`, `\N`, `\T` and `\H` stand for.
struct Names {
    std::string_view graph;
    std::string_view node;
    std::string_view tail;
    std::string_view head;
};

/// The text that Graphviz would show. A record has a line for each field, and a table one for each row.
std::string shownText(const Word& label, const Names& names, bool isRecord, ChartBuilder& builder);

}  // namespace loopgraph::chart::dot
