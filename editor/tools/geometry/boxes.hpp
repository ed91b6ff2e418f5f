#pragma once

#include <memory>

#include "editor/tools/geometry/parts.hpp"

namespace loopgraph::scene {

using Nodes = std::vector<std::unique_ptr<Node>>;

/// Where the loops, groups and notes of a game lie. A node keeps its address for as long as it stays.
class Boxes {
public:
    struct Changes {
        bool rewired = false;  ///< More has changed than positions.
        Nodes removed;
    };

    Boxes() = default;
    explicit Boxes(const Game& game) { update(game, false); }

    Changes update(const Game& game, bool holdFrames);

    const Game& game() const { return game_; }
    const Nodes& loops() const { return loops_; }
    const Nodes& groups() const { return groups_; }
    const Nodes& notes() const { return notes_; }
    /// The open groups that are shown, each after those around it.
    const std::vector<const Node*>& frames() const { return frames_; }
    /// The owner of a place, if the game has it.
    Node* find(const Place& place) const;

    template <class Visit>
    void forEach(Visit&& visit) const {
        for (const Nodes* nodes : {&groups_, &loops_, &notes_}) {
            for (const auto& node : *nodes) visit(*node);
        }
    }

private:
    void nest();
    void fitFrames(bool held);

    Game game_;
    Nodes loops_;
    Nodes groups_;
    Nodes notes_;
    std::vector<Node*> outsideIn_;
    std::vector<const Node*> frames_;
};

}  // namespace loopgraph::scene
