#pragma once

#include "editor/tools/layout/link_graph.hpp"

namespace loopgraph::layout {

/// Boxes and frames that have been arranged among themselves, and from then on move as one.
struct Block {
    struct Member {
        const DiagramNode* node;
        Rect rect;  ///< From the block's centre.
    };

    Size size;
    const DiagramNode* parent;  ///< The group that it lies in.
    std::vector<Member> members;
};
using Blocks = std::vector<Block>;

Block blockOf(const DiagramNode& node);
/// One block of several that lie in `container`, or in groups inside it, whose frames it gains.
Block joined(const Blocks& blocks, std::span<const Point> centres, const DiagramNode* container);
/// A group's contents with its frame around them.
Block framed(Block contents, const DiagramNode& group, const LinkGraph& graph);

/// The game with the block's members placed about `centre`.
Game withBlockAt(Game game, const Block& block, Point centre);

}  // namespace loopgraph::layout
