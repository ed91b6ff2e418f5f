#pragma once

#include "editor/tools/chart/chart.hpp"

namespace loopgraph::chart {

/// The readers throw FileError.
Chart readDot(const Source& source);
Chart readMermaid(const Source& source);
Chart readMarkdown(const Source& source);

std::string writeDot(const Chart& chart);
std::string writeMermaid(const Chart& chart);

/// Marks a node that stands for its cluster, from which DOT can draw no edge.
constexpr std::string_view dotClassOfGroups = "whole_cluster";

/// Stands before an id that Mermaid would take for a keyword.
constexpr std::string_view mermaidAlias = "loop.";

}  // namespace loopgraph::chart
