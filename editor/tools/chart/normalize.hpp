#pragma once

#include "editor/tools/chart/chart.hpp"

namespace loopgraph::chart {

/// Where a diagram says that play begins: each is a loop.
struct MarkedStarts {
    std::size_t marked = none;
    std::vector<std::size_t> ofGroups;
};

/// Rewrites what a game cannot express. Afterwards each edge is one-way, starts at a loop or a group, and
/// leads to a loop, or to a marker that ends the game. Only in an export may it lead back to its own group.
MarkedStarts normalize(Chart& chart);

}  // namespace loopgraph::chart
