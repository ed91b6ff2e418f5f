#pragma once

#include "editor/tools/geometry/lanes.hpp"
#include "editor/tools/geometry/terrain.hpp"

namespace loopgraph::scene {

/// Finds the course of one arrow after another, each round all that lies in the picture by then.
class Router {
public:
    /// Arrows longer than `reach` take the lanes.
    Router(const Surroundings& around, const Rect& picture, double reach)
        : around_(around), lanes_(around.obstacles, picture), reach_(reach) {}

    /// Sets its course.
    void route(Arrow& arrow);
    /// Lets a laid arrow in the lanes follow its far end, if its label can stay. Otherwise it must be lifted.
    bool follow(Arrow& arrow);
    std::size_t effort() const { return maze_.effort(); }

private:
    bool needsLanes(const Arrow& arrow) const;
    Course inLanes(const Arrow& arrow);
    Course plain(const Arrow& arrow);
    Course bent(const Arrow& arrow);
    Course looped(const Arrow& arrow);
    Course stub(const Arrow& arrow);

    std::optional<Polyline> straight(const Arrow& arrow) const;
    Course direct(const Arrow& arrow, double margin);
    Course through(const Arrow& arrow, const Rect& slot, Point heading);

    Surroundings around_;
    Lanes lanes_;
    double reach_;
    RoutingGrid maze_;
};

}  // namespace loopgraph::scene
