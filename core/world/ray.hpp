#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/world/collision.hpp"

// The geometry of a ray meeting a box. As for Box::contains(), a box owns its top and left edges, so that a
// ray along the seam between two tiles hits one of them.

namespace loopgraph {

struct RayCrossing {
    double time = HUGE_VAL;  ///< As a share of the way.
    bool isCorner = false;
    Point point{};
    Point normal{};

    /// A face counts before a corner, or the seams of a wall would give a wrong normal.
    bool isBefore(const RayCrossing& other) const {
        return std::tie(time, isCorner) < std::tie(other.time, other.isCorner);
    }
};

inline OverlapInterval rayInterval(double from, double by, double start, double end) {
    if (by == 0)
        return from >= start && from < end ? OverlapInterval{} : OverlapInterval{HUGE_VAL, -HUGE_VAL};
    return {((by > 0 ? start : end) - from) / by, ((by > 0 ? end : start) - from) / by};
}

inline RayCrossing crossingOf(Point from, Point way, const Box& box, bool oneWay) {
    const OverlapInterval x = rayInterval(from.x, way.x, box.x, box.right());
    const OverlapInterval y = rayInterval(from.y, way.y, box.y, box.bottom());
    const double enter = std::max(x.enter, y.enter);
    const double leave = std::min(x.leave, y.leave);
    if (!(enter <= 1 && enter <= leave && leave > 0)) return {};
    if (enter < 0) return oneWay ? RayCrossing{} : RayCrossing{0, false, from};
    const CollisionAxis axis{x.enter > y.enter};
    const bool isForward = axis.of(way) > 0;
    if (oneWay && (axis.isX || !isForward)) return {};
    // Exactly on the face, so that a ray that is reflected there does not start inside.
    Point point{from.x + way.x * enter, from.y + way.y * enter};
    axis.of(point) = axis.of(box) + (isForward ? 0 : axis.sizeOf(box));
    return {std::abs(enter), x.enter == y.enter, point, axis.vector(isForward ? -1 : 1)};
}

}  // namespace loopgraph
