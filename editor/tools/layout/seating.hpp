#pragma once

#include <functional>

#include "editor/tools/layout/table.hpp"

// Searches for good places for a table's pieces, with the same outcome each time. Both return the pieces'
// centres, or nothing if the table is too small for them.

namespace loopgraph::layout {

struct Verdict {
    double cost;
    std::size_t effort;  ///< That it took to reach, as RoutingGrid counts it.
};

/// What the picture costs with the pieces at these centres, once its arrows and labels are really laid.
using Judge = std::function<Verdict(const std::vector<Point>& centres)>;

/// One search by the estimate alone, with room to spare for the arrows.
std::optional<std::vector<Point>> seatedOnce(Table& table);

/// Several searches by the estimate; the judge picks among them, and then among small changes to the best.
std::optional<std::vector<Point>> seatedWell(Table& table, int attempts, const Judge& judge);

}  // namespace loopgraph::layout
