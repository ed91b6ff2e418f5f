#pragma once

#include "editor/tools/geometry/boxes.hpp"
#include "editor/tools/geometry/obstacles.hpp"

namespace loopgraph::scene {

class Router;

/// The geometry of a game's picture. It needs no Qt, so layout can judge its work by it.
///
/// A small game is routed afresh at each change, so that its picture depends on the file alone. While
/// frames are held, and in a large game, only the arrows that a change disturbs are routed again.
class DiagramGeometry {
public:
    static constexpr std::size_t mostArrowsOfASmallGame = 100;

    /// A draft's arrows are routed once each, and not untangled.
    enum class Care : std::uint8_t { Draft, Full };

    explicit DiagramGeometry(Care care = Care::Full) : care_(care) {}

    void show(const Game& game);
    void holdFrames(bool held);

    const Boxes& boxes() const { return boxes_; }
    /// Those that are shown.
    const std::vector<Arrow*>& arrows() const { return arrows_; }
    const Arrow* arrowAt(const Place& place) const;
    Rect rectOf(const Place& place) const;
    const Node* start() const { return start_; }
    const Rect& bounds() const { return bounds_; }
    /// Of the latest routing, as RoutingGrid counts it.
    std::size_t effort() const { return effort_; }

private:
    void update(const Game& game, bool afresh);
    void renewArrows(Node& owner);
    void connect();
    void liftDisturbed(const std::vector<const Node*>& moved, Router& router);
    void carryAlong(const std::vector<Arrow*>& arrows);
    void liftAll();
    void routeLifted(Router& router);

    Care care_;
    std::size_t effort_ = 0;
    Boxes boxes_;
    std::vector<Arrow*> arrows_;
    Obstacles obstacles_;
    const Node* start_ = nullptr;
    Rect bounds_;
    bool held_ = false;
};

}  // namespace loopgraph::scene
