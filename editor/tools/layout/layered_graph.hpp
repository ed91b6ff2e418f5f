#pragma once

#include "editor/tools/layout/block_graph.hpp"

// Sugiyama's method: put the blocks into layers, order each layer so that few arrows cross, then give
// coordinates. Blocks lie in the even layers, and labels in the odd ones.

namespace loopgraph::layout {

struct LayeredGraph {
    enum class Role : std::uint8_t {
        Block,
        Label,
        Waypoint,    ///< Where a long arrow passes through a layer.
        FrameStart,  ///< A frame's two borders, in each layer that it spans.
        FrameEnd,
    };
    /// The part of an arrow that leads to a vertex of the next or the previous layer.
    struct Segment {
        int vertex;
        int weight;
        Point ownPort;
        Point farPort;
        int farSlot;  ///< The far port's rank within its vertex, below `slots`.
    };
    struct Vertex {
        Role role;
        int layer;
        int cluster;   ///< The one that it lies in, or whose border it is. -1 for none.
        int position;  ///< In its layer.
        std::span<const Size> labels;
        std::array<std::vector<Segment>, 2> segments;  ///< To the previous layer, and to the next.
    };
    /// An open group, whose vertices lie between its borders.
    struct Cluster {
        int parent;
        Rect margins;  ///< Its frame, if its contents were one point.
        int firstLayer;
        int lastLayer;
    };
    static constexpr int slots = 8;

    std::vector<Vertex> vertices;  ///< The blocks come first, in their own order.
    std::vector<Cluster> clusters;
    std::vector<std::vector<int>> layers;
    int backwardArrows = 0;
    std::int64_t crossings = 0;
};

/// Puts the blocks into layers along a flow order, with arrows as short as they can be.
LayeredGraph assignLayers(const Blocks& blocks, const DiagramNode* container, const BlockGraph& graph,
                          const std::vector<int>& flowOrder);

/// Orders each layer, and counts the crossings that remain. More sweeps find fewer.
void reduceCrossings(LayeredGraph& graph, int sweeps, std::minstd_rand& random);

/// Improves that order by simulated annealing, which takes hundreds of sweeps.
void annealCrossings(LayeredGraph& graph, int sweeps, std::minstd_rand& random);

enum class FlowDirection : std::uint8_t { Down, Right };

struct Placement {
    std::vector<Point> centres;  ///< Of the blocks.
    double arrowLength = 0;
    bool isWrapped = false;
};

/// One placement with the layers in a line and, if that is very long, one with them wrapped into rows.
std::vector<Placement> assignCoordinates(const LayeredGraph& graph, const Blocks& blocks,
                                         FlowDirection direction);

}  // namespace loopgraph::layout
