#pragma once

#include <vector>

namespace loopgraph::layout {

/// `high` must exceed `low` by at least `gap`, and each unit of their difference costs `weight`.
struct Separation {
    int low;
    int high;
    int gap;
    int weight;
};

/// Values for the variables that keep all separations at the least cost, by the network simplex method. The
/// separations must form no cycle. On a huge input it stops early, with values that are valid but cost more.
std::vector<int> solveSeparations(int variables, std::vector<Separation> separations);

}  // namespace loopgraph::layout
