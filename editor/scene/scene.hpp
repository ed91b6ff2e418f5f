#pragma once

#include "editor/scene/boxes.hpp"
#include "editor/scene/obstacles.hpp"

namespace loopgraph::scene {

/// The geometry of a game's picture. It needs no Qt, so layout can judge its work by it.
///
/// A small game is routed afresh at each change, so that its picture depends on the file alone. During a
/// drag, and in a large game, only the arrows that a change disturbs are routed again.
class Scene {
public:
    static constexpr std::size_t mostArrowsOfASmallGame = 100;

    void show(const Game& game);
    void holdFrames(bool held);

    const Boxes& boxes() const { return boxes_; }
    /// Those that are shown.
    const std::vector<Arrow*>& arrows() const { return arrows_; }
    const Arrow* arrowAt(const Place& place) const;
    Rect rectOf(const Place& place) const;
    const Node* start() const { return start_; }
    const Rect& bounds() const { return bounds_; }

private:
    void update(const Game& game, bool afresh);
    void renewArrows(Node& owner);
    void connect();
    void liftDisturbed(const std::vector<const Node*>& moved);
    void carryAlong(const std::vector<Arrow*>& arrows);
    void routeLifted();
    void lay(Arrow& arrow);
    void lift(Arrow& arrow);

    Boxes boxes_;
    std::vector<Arrow*> arrows_;
    Obstacles obstacles_;
    const Node* start_ = nullptr;
    Rect bounds_;
    bool held_ = false;
};

}  // namespace loopgraph::scene
