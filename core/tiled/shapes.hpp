#pragma once

#include <span>
#include <vector>

#include "core/tiled/element.hpp"
#include "core/world/pivot.hpp"

// The geometry of objects, in a map and in a tile's collision shapes.

namespace loopgraph::tiled {

/// The object's `rotation`, in radians.
double angleOf(const Element& object);

/// Those of a `polygon` or `polyline`, turned by the angle and then moved to the position.
std::vector<Point> pointsOf(const Element& shape, Point position, double angle, MapBudget& budget);

/// There must be a point.
Box boxAround(std::span<const Point> points);

}  // namespace loopgraph::tiled
