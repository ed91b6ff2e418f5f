#pragma once

#include "editor/tools/layout/table.hpp"

namespace loopgraph::layout {

/// What the picture of a measured table will cost, guessed far more quickly than its arrows could be routed.
/// It also knows what routing does not: that a picture should read from the top left.
double estimatedCost(const Table& table);

}  // namespace loopgraph::layout
