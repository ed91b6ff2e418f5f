#pragma once

#include <map>

#include "editor/tools/geometry/obstacle_index.hpp"

namespace loopgraph::geometry {

/// Quick routes for arrows that are too long or too many to search for: along the clearest lane beneath one
/// box, then along the clearest lane beside the other. Arrows that share a lane lie on each other.
class LaneRouter {
public:
    LaneRouter(const ObstacleIndex& obstacles, const Rect& picture)
        : obstacles_(obstacles), picture_(picture) {}

    Polyline between(const Rect& from, const Rect& to, int rank);
    /// Redirects a line from between() to where `to` is now, along the same lane beneath `from`, if it has
    /// one.
    bool redirect(Polyline& line, const Rect& from, const Rect& to, int rank);

private:
    enum class LaneSide : std::uint8_t { Below, Left, Right };

    double laneAt(LaneSide side, double edge);
    void lead(Polyline& line, const Rect& from, double y, const Rect& to, int rank);

    const ObstacleIndex& obstacles_;
    Rect picture_;
    std::map<std::pair<LaneSide, double>, double> known_;
};

}  // namespace loopgraph::geometry
