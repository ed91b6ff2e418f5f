#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace loopgraph {

/// What a variable of the game holds.
using Value = std::variant<std::int64_t, bool, std::string>;

/// In logical pixels: those of the game's `screen`, whatever the size of the window. y points down.
struct Point {
    double x = 0;
    double y = 0;
    bool operator==(const Point&) const = default;
};

/// The top left corner and the size.
struct Box {
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;

    double right() const { return x + w; }
    double bottom() const { return y + h; }
    Point center() const { return {x + w / 2, y + h / 2}; }
    Box movedBy(Point by) const { return {x + by.x, y + by.y, w, h}; }

    bool contains(Point point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }

    /// Boxes that only share an edge do not overlap.
    bool overlaps(const Box& other) const {
        return x + hair < other.right() && other.x + hair < right() && y + hair < other.bottom() &&
               other.y + hair < bottom();
    }

    bool operator==(const Box&) const = default;

    /// Edges that are closer than this are in one place: it absorbs rounding.
    static constexpr double hair = 1e-6;
};

}  // namespace loopgraph
