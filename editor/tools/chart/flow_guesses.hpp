#pragma once

#include "editor/tools/chart/chart.hpp"

namespace loopgraph::chart {

/// Guesses what a diagram does not say, from the names and the edges of a normalized chart.
class FlowGuesses {
public:
    explicit FlowGuesses(const Chart& chart);

    /// `groupStarts` are the loops that are marked as the start of a group. The chart must have a loop.
    std::size_t start(const std::vector<std::size_t>& groupStarts) const;

    /// The loops that play enters, and can leave only by quitting.
    std::vector<std::size_t> stops(std::size_t start) const;

    /// One loop from each cycle that play can never leave, unless that holds the start, a title or an ending.
    std::vector<std::size_t> closedCycles(std::size_t start) const;

    /// For each node, the fewest pushes by which play gets there; `none` if it never does.
    std::vector<std::size_t> stackDepths(std::size_t start) const;

private:
    using Adjacency = std::vector<std::vector<std::size_t>>;

    /// The nodes that are reached from `first` and were not `seen`, in depth-first post-order.
    static std::vector<std::size_t> explore(const Adjacency& edges, std::size_t first,
                                            std::vector<bool>& seen);

    const Chart& chart_;
    Adjacency next_;  // A member leads to its group, whose edges are its own too.
    Adjacency previous_;
    Adjacency replacing_;  // Those of `next_` that neither push nor pop.
    Adjacency pushing_;
};

/// Ending or Menu, if a word of the node's name or label suggests that.
std::optional<LoopKind> kindSuggestedByName(const ChartNode& node);

}  // namespace loopgraph::chart
