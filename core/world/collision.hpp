#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "loopgraph/world.hpp"

// The geometry of one box meeting another.

namespace loopgraph {

/// All that the box covers on its way.
inline Box swept(const Box& box, Point by) {
    return {box.x + std::min(by.x, 0.0), box.y + std::min(by.y, 0.0), box.w + std::abs(by.x),
            box.h + std::abs(by.y)};
}

inline Point difference(Point to, Point from) {
    return {to.x - from.x, to.y - from.y};
}

/// Lets code be written once for x and for y.
struct CollisionAxis {
    bool isX = false;

    CollisionAxis other() const { return {!isX}; }
    auto& of(auto& place) const { return isX ? place.x : place.y; }
    double sizeOf(const Box& box) const { return isX ? box.w : box.h; }
    Point vector(double length) const { return isX ? Point{length, 0} : Point{0, length}; }
};

/// A solid object, by its index, or a solid tile.
struct SolidBox {
    static constexpr std::uint32_t tile = ~1U;

    Box box;
    bool oneWay = false;
    std::uint32_t index = tile;
};

/// Where a moving box meets a face of a solid one.
struct Collision {
    double time = HUGE_VAL;  ///< As a share of the way. Negative if they overlap from the start.
    bool isCorner = false;
    CollisionAxis axis;
    bool isForward = false;  ///< Whether the box is going right or down.
    SolidBox solid;

    bool happened() const { return time >= 0 && time <= 1; }
    /// A face counts before a corner, or the seams of a floor or a wall would catch what slides along it.
    auto rank() const { return std::tuple(time, isCorner, axis.isX, solid.index); }

    /// The x or y at which the box lies against the face.
    double stopOf(const Box& box) const {
        return axis.of(solid.box) + (isForward ? -axis.sizeOf(box) : axis.sizeOf(solid.box));
    }
    double depthOf(const Box& box) const { return std::abs(stopOf(box) - axis.of(box)); }
    bool Sides::*side() const {
        return axis.isX ? (isForward ? &Sides::right : &Sides::left)
                        : (isForward ? &Sides::down : &Sides::up);
    }
};

/// When, as shares of the way, a moving stretch of one axis overlaps a still one.
struct OverlapInterval {
    double enter = -HUGE_VAL;
    double leave = HUGE_VAL;
};

inline OverlapInterval overlapInterval(double start, double end, double by, double otherStart,
                                       double otherEnd) {
    if (by == 0) {
        const bool overlaps = start + Box::hair < otherEnd && otherStart + Box::hair < end;
        return overlaps ? OverlapInterval{} : OverlapInterval{HUGE_VAL, -HUGE_VAL};
    }
    const double gap = by > 0 ? otherStart - end : start - otherEnd;
    const double across = by > 0 ? otherEnd - start : end - otherStart;
    const double speed = std::abs(by);
    return {std::abs(gap) <= Box::hair ? 0 : gap / speed, (across - Box::hair) / speed};
}

inline Collision collide(const Box& box, Point by, const SolidBox& solid) {
    const OverlapInterval x = overlapInterval(box.x, box.right(), by.x, solid.box.x, solid.box.right());
    const OverlapInterval y = overlapInterval(box.y, box.bottom(), by.y, solid.box.y, solid.box.bottom());
    const double time = std::max(x.enter, y.enter);
    const CollisionAxis axis{x.enter > y.enter};
    if (time < 0) return {.time = x.leave > 0 && y.leave > 0 ? -1 : HUGE_VAL};
    // What is thinner than a hair leaves as it enters, which must still count on the axis of the collision.
    if (!(time <= 1 && time < (axis.isX ? y.leave : x.leave))) return {};
    if (solid.oneWay && (axis.isX || by.y < 0)) return {};
    return {time, x.enter == y.enter, axis, axis.of(by) > 0, solid};
}

/// For boxes that overlap: the solid's nearer face on that axis. In its very middle, nothing has happened.
inline Collision nearerFace(const Box& box, const SolidBox& solid, CollisionAxis axis) {
    const double offset = axis.of(solid.box) - axis.of(box) + (axis.sizeOf(solid.box) - axis.sizeOf(box)) / 2;
    return {std::abs(offset) > Box::hair ? 0 : HUGE_VAL, false, axis, offset > 0, solid};
}

}  // namespace loopgraph
