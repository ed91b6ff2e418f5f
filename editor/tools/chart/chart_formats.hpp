#pragma once

#include "editor/tools/chart/chart.hpp"
#include "editor/tools/chart/convert.hpp"

// All that a chart is made from or turned into. Those that take a Source throw FileError.

namespace loopgraph::chart {

Chart readDot(const Source& source);
Chart readMermaid(const Source& source);
Chart readMarkdown(const Source& source);
Chart gameToChart(const Game& game);

std::string writeDot(const Chart& chart);
std::string writeMermaid(const Chart& chart);
/// `source` is what the chart was read from, and `previous` is as for importGame().
Imported chartToGame(Chart chart, const Source& source, const Game& previous);

/// Marks a node that stands for its cluster, from which DOT can draw no edge.
constexpr std::string_view dotClassOfGroups = "whole_cluster";

/// Stands before an id that Mermaid would take for a keyword.
constexpr std::string_view mermaidAlias = "loop.";

}  // namespace loopgraph::chart
