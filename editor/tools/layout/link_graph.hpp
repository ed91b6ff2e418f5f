#pragma once

#include <unordered_map>

#include "editor/tools/geometry/node_tree.hpp"

namespace loopgraph::layout {

using namespace geometry;

/// An arrow, as far as layout cares.
struct LayoutLink {
    const DiagramNode* from;
    const DiagramNode*
        to;  ///< Null for a stub or an arrow to its own loop, which only need room for a label.
    Size label;
    Verb verb;

    const DiagramNode* otherEnd(const DiagramNode* end) const { return end == from ? to : from; }
};

/// The boxes of a game with every group open, and its arrows.
class LinkGraph {
public:
    explicit LinkGraph(Game game);

    /// With its groups collapsed as they were.
    const Game& original() const { return original_; }
    const NodeTree& nodes() const { return nodes_; }
    std::span<const LayoutLink> linksFrom(const DiagramNode& node) const;
    std::size_t linkCount() const { return linkCount_; }
    /// The position of a loop in a breadth-first walk from the start. Those never reached come last.
    std::size_t visitOrder(const DiagramNode& node) const;
    /// If all of a loop's arrows lead to or from one other loop or group, one of those arrows.
    const LayoutLink* onlyLinkOf(const DiagramNode& node) const;
    /// The size of a group's box, if the game has it collapsed.
    std::optional<Size> collapsedSize(const DiagramNode& group) const {
        return collapsed_[group.place.index];
    }

private:
    Game original_;
    NodeTree nodes_;
    std::unordered_map<const DiagramNode*, std::vector<LayoutLink>> links_;
    std::unordered_map<const DiagramNode*, const LayoutLink*> onlyLinks_;
    std::size_t linkCount_ = 0;
    std::vector<std::size_t> visitOrder_;
    std::vector<std::optional<Size>> collapsed_;
};

}  // namespace loopgraph::layout
