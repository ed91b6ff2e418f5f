#pragma once

#include "editor/tools/chart/chart.hpp"

namespace loopgraph::chart {

/// Where play can go in a settled chart.
class Flow {
public:
    explicit Flow(const Chart& chart);

    /// Of the likely loops, the one from which most can be reached. The chart must have a loop.
    std::size_t guessStart(std::vector<std::size_t> likely) const;

    /// Each set of loops that play can enter and never leave, but for the start's.
    std::vector<std::vector<std::size_t>> traps(std::size_t start) const;

    /// For each part, the fewest pushes by which play gets there; `none` if it never does.
    std::vector<std::size_t> heights(std::size_t start) const;

private:
    using Lists = std::vector<std::vector<std::size_t>>;

    /// Those that are reached from `first` and were not `seen`, each after all that it leads to.
    static std::vector<std::size_t> explore(const Lists& lists, std::size_t first, std::vector<bool>& seen);

    const Chart& chart_;
    Lists next_;  // A member leads to its group, whose edges are its own too.
    Lists previous_;
    Lists level_;  // Those of `next_` that neither push nor pop.
    Lists pushed_;
};

}  // namespace loopgraph::chart
