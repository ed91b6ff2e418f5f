#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/model/game.hpp"

namespace loopgraph {

/// Centres lie on a grid of this step, and arrows run along its lines.
constexpr double gridStep = 10;

namespace geometry {

constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor};
}

/// Along the axes, as arrows run.
inline double distance(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

inline double snapped(double value) {
    return std::floor(value / gridStep + 0.5) * gridStep;
}
inline Point snapped(Point point) {
    return {snapped(point.x), snapped(point.y)};
}
inline double snappedUp(double value, double step = gridStep) {
    return std::ceil(value / step) * step + 0.0;  // Adding zero turns -0 into 0.
}
inline double snappedDown(double value) {
    return std::floor(value / gridStep) * gridStep;
}

struct Size {
    double width = 0;
    double height = 0;
    bool operator==(const Size&) const = default;
};

/// By default it holds nothing, so that it can gather others with `|`.
struct Rect {
    double left = infinity;
    double top = infinity;
    double right = -infinity;
    double bottom = -infinity;

    static Rect at(Point corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    static Rect around(Point centre, Size size) {
        return at(centre - Point{size.width, size.height} * 0.5, size);
    }
    static Rect between(Point a, Point b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
    }

    bool isNull() const { return left > right; }
    double width() const { return right - left; }
    double height() const { return bottom - top; }
    Size size() const { return {width(), height()}; }
    Point corner() const { return {left, top}; }
    Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    Point nearestTo(Point p) const { return {std::clamp(p.x, left, right), std::clamp(p.y, top, bottom)}; }

    Rect grown(double x, double y) const { return {left - x, top - y, right + x, bottom + y}; }
    Rect grown(double margin) const { return grown(margin, margin); }
    Rect moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }

    bool holds(Point p) const { return left <= p.x && p.x <= right && top <= p.y && p.y <= bottom; }
    bool holds(const Rect& r) const { return holds(r.corner()) && holds(Point{r.right, r.bottom}); }
    /// Touching is not overlapping.
    bool overlaps(const Rect& r) const {
        return left < r.right && r.left < right && top < r.bottom && r.top < bottom;
    }

    Rect operator|(const Rect& r) const {
        return {std::min(left, r.left), std::min(top, r.top), std::max(right, r.right),
                std::max(bottom, r.bottom)};
    }
    Rect& operator|=(const Rect& r) { return *this = *this | r; }
    bool operator==(const Rect&) const = default;
};

/// The free space between two rectangles on each axis: 0 where they face each other.
inline Size gapBetween(const Rect& a, const Rect& b) {
    return {std::max({0.0, a.left - b.right, b.left - a.right}),
            std::max({0.0, a.top - b.bottom, b.top - a.bottom})};
}

inline double distance(const Rect& a, const Rect& b) {
    const Size gap = gapBetween(a, b);
    return gap.width + gap.height;
}

/// The corners of a line whose segments are horizontal or vertical.
using Polyline = std::vector<Point>;

/// A unit step from `a` towards `b`, which lies on the same row or column.
inline Point headingOf(Point a, Point b) {
    return {double(b.x > a.x) - double(b.x < a.x), double(b.y > a.y) - double(b.y < a.y)};
}

/// Adds a corner, unless the line merely goes on.
inline void extend(Polyline& line, Point next) {
    if (!line.empty() && line.back() == next) return;
    if (line.size() >= 2 && headingOf(line.end()[-2], line.back()) == headingOf(line.back(), next)) {
        line.pop_back();
    }
    line.push_back(next);
}

inline double lengthOf(std::span<const Point> line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += distance(line[i - 1], line[i]);
    return length;
}

inline Point pointAlong(const Polyline& line, double along) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = distance(line[i - 1], line[i]);
        if (along <= length) return line[i - 1] + headingOf(line[i - 1], line[i]) * along;
        along -= length;
    }
    return line.back();
}

/// How far along the line its nearest point to `point` is.
inline double distanceAlong(std::span<const Point> line, Point point) {
    std::pair<double, double> best{infinity, 0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point nearest = Rect::between(line[i - 1], line[i]).nearestTo(point);
        best = std::min(best,
                        {distance(nearest, point), lengthOf(line.first(i)) + distance(line[i - 1], nearest)});
    }
    return best.second;
}

inline Rect boundsOf(std::span<const Point> line) {
    Rect bounds;
    for (const Point& point : line) bounds |= Rect::between(point, point);
    return bounds;
}

inline bool crosses(std::span<const Point> line, const Rect& rect) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (Rect::between(line[i - 1], line[i]).overlaps(rect)) return true;
    }
    return false;
}

}  // namespace geometry
}  // namespace loopgraph
