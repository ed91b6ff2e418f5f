#pragma once

#include "editor/tools/geometry/node_tree.hpp"
#include "editor/tools/geometry/obstacle_index.hpp"

namespace loopgraph::geometry {

class Router;

/// The geometry of a game's picture. It needs no Qt, so layout can judge its work by it.
///
/// A new picture is routed as a whole. After that, only the arrows that a change touches are routed again.
class DiagramGeometry {
public:
    void show(const Game& game);
    /// While held, a frame keeps its rectangle unless all its members move.
    void holdFrames(bool held);

    const NodeTree& nodes() const { return nodes_; }
    /// Those that are shown.
    const std::vector<Arrow*>& arrows() const { return arrows_; }
    const Arrow* arrowAt(const Place& place) const;
    Rect rectOf(const Place& place) const;
    const DiagramNode* start() const { return start_; }
    const Rect& bounds() const { return bounds_; }
    /// What the routes cost, in units of length.
    double cost(double perCrossing) const;
    /// Of the latest routing, as RoutingGrid counts it.
    std::size_t effort() const { return effort_; }

private:
    void renewArrows(DiagramNode& owner);
    void connect();
    void clearDisturbedRoutes(const std::vector<const DiagramNode*>& moved, Router& router);
    void clearAllRoutes();
    std::vector<Arrow*> routeRemaining(Router& router);
    void remember(Arrow& arrow) const;

    double reach_ = 0;
    std::size_t effort_ = 0;
    NodeTree nodes_;
    std::vector<Arrow*> arrows_;
    ObstacleIndex obstacles_;
    const DiagramNode* start_ = nullptr;
    Rect bounds_;
    bool held_ = false;
};

}  // namespace loopgraph::geometry
