#pragma once

#include <memory>

#include "editor/tools/geometry/diagram_elements.hpp"

namespace loopgraph::geometry {

using DiagramNodes = std::vector<std::unique_ptr<DiagramNode>>;

/// Where the loops, groups and notes of a game lie. A node keeps its address for as long as it stays.
class NodeTree {
public:
    struct NodeChanges {
        bool isRestructured = false;  ///< More has changed than positions.
        DiagramNodes removed;
    };

    NodeTree() = default;
    explicit NodeTree(const Game& game) { update(game, false); }

    NodeChanges update(const Game& game, bool holdFrames);

    const Game& game() const { return game_; }
    const DiagramNodes& loops() const { return loops_; }
    const DiagramNodes& groups() const { return groups_; }
    const DiagramNodes& notes() const { return notes_; }
    /// The open groups that are shown, each after those around it.
    const std::vector<const DiagramNode*>& frames() const { return frames_; }
    /// The owner of a place, if the game has it.
    DiagramNode* find(const Place& place) const;

    template <class Visit>
    void forEach(Visit&& visit) const {
        for (const DiagramNodes* nodes : {&groups_, &loops_, &notes_}) {
            for (const auto& node : *nodes) visit(*node);
        }
    }

private:
    void nest();
    void fitFrames(bool held);

    Game game_;
    DiagramNodes loops_;
    DiagramNodes groups_;
    DiagramNodes notes_;
    std::vector<DiagramNode*> outsideIn_;
    std::vector<const DiagramNode*> frames_;
};

}  // namespace loopgraph::geometry
