#pragma once

#include "editor/tools/geometry/lane_router.hpp"
#include "editor/tools/geometry/routing_costs.hpp"

namespace loopgraph::geometry {

/// Finds the route of one arrow after another, each around all that lies in the picture by then.
class Router {
public:
    /// Arrows longer than `reach` take the lanes.
    Router(const RoutingContext& around, const Rect& picture, double reach)
        : context_(around), lanes_(around.obstacles, picture), reach_(reach) {}

    static constexpr double shortestReach = 800;
    static constexpr double longestReach = 100'000;

    enum class Search : std::uint8_t { Near, Wide };

    /// A wide search also finds long detours, and takes longer.
    void route(Arrow& arrow, Search search = Search::Near);
    /// Gives the arrow a route that it had before, if its ends lie as they did and nothing is in the way now.
    bool restore(Arrow& arrow) const;
    /// Lets an arrow in the lanes follow its far end. False if it must be routed anew.
    bool follow(Arrow& arrow);
    /// It shrinks once the searches have taken too long.
    double reach() const { return reach_; }
    std::size_t effort() const { return grid_.effort(); }

private:
    bool needsLanes(const Arrow& arrow) const;
    Route inLanes(const Arrow& arrow);
    Route plain(const Arrow& arrow, Search search);
    Route bent(const Arrow& arrow);
    Route looped(const Arrow& arrow);
    Route stub(const Arrow& arrow);

    std::optional<Polyline> straight(const Arrow& arrow) const;
    void prepareGrid(const Arrow& arrow, const Rect& window, const Rect& via, double maxPoints);
    Route direct(const Arrow& arrow, double margin, double maxPoints);
    /// Gives up on a route that would cost `limit` or more.
    Route through(const Arrow& arrow, const Rect& slot, Point heading, double limit = infinity);

    RoutingContext context_;
    LaneRouter lanes_;
    double reach_;
    RoutingGrid grid_;
};

}  // namespace loopgraph::geometry
