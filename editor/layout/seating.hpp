#pragma once

#include <functional>

#include "editor/layout/table.hpp"

namespace loopgraph::layout {

/// What the picture would cost with the pieces at these centres, once its arrows and labels are really laid.
using Judge = std::function<double(const std::vector<Point>& centres)>;

struct Effort {
    int attempts;    ///< Searches by the estimate, each from the beginning.
    int judgements;  ///< Small changes to the best of them that are put to the judge.
};

/// Searches for a good seating, the same each time. Returns the pieces' centres; nothing if they are too
/// many for the table.
std::optional<std::vector<Point>> seatWell(Table& table, Effort effort, const Judge& judge);

}  // namespace loopgraph::layout
