#pragma once

#include <algorithm>

#include "core/model/game.hpp"

namespace loopgraph {

/// The top left corner and the size, in logical pixels. y points down.
struct Box {
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;

    double right() const { return x + w; }
    double bottom() const { return y + h; }
    Point center() const { return {x + w / 2, y + h / 2}; }

    bool contains(Point point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }

    /// Boxes that only share an edge do not overlap.
    bool overlaps(const Box& other) const {
        return x + hair < other.right() && other.x + hair < right() && y + hair < other.bottom() &&
               other.y + hair < bottom();
    }

    Box movedBy(Point by) const { return {x + by.x, y + by.y, w, h}; }

    /// All that the box covers on its way.
    Box sweptBy(Point by) const {
        return {x + std::min(by.x, 0.0), y + std::min(by.y, 0.0), w + std::max(by.x, -by.x),
                h + std::max(by.y, -by.y)};
    }

    bool operator==(const Box&) const = default;

    /// Edges that are closer than this are in one place: it absorbs rounding.
    static constexpr double hair = 1e-6;
};

}  // namespace loopgraph
