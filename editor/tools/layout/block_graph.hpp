#pragma once

#include <random>

#include "editor/tools/layout/block.hpp"

namespace loopgraph::layout {

/// The links among some blocks, by the blocks' indices.
struct BlockGraph {
    /// All the arrows between two blocks, either way.
    struct Edge {
        int from;
        int to;
        Point fromPort;  ///< Where the arrows end, from the centre of each block.
        Point toPort;
        const DiagramNode* target;  ///< With `verb`, says which edges may share a trunk.
        Verb verb;
        int forward = 0;  ///< How many arrows lead each way.
        int backward = 0;
        std::vector<Size> labels;

        int other(int block) const { return block == from ? to : from; }
    };

    /// The blocks lie in `container`, or in groups inside it.
    BlockGraph(const Blocks& blocks, const DiagramNode* container, const LinkGraph& links);

    int size() const { return int(incident.size()); }
    /// A hub is linked with so many blocks that it cannot be near them all.
    bool isHub(int block) const { return incident[block].size() >= 12; }

    /// Each block's position in an order in which most arrows lead forward, with the start first. With a
    /// random generator, it is one of the many such orders.
    std::vector<int> flowOrder(std::minstd_rand* random = nullptr) const;

    std::vector<Edge> edges;
    std::vector<std::vector<int>> incident;    ///< The edges of each block.
    std::vector<std::vector<Size>> ownLabels;  ///< Of each block's stubs, and of its arrows to itself.
    std::vector<std::size_t> visitOrder;       ///< The earliest of each block's loops.
};

}  // namespace loopgraph::layout
