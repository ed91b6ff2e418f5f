#pragma once

#include "editor/tools/geometry/routing_costs.hpp"

namespace loopgraph::geometry {

/// A label's place is poor from this cost on: it lies over another arrow, or away from its own.
constexpr double costOfAPoorLabel = 200;

/// Puts the label on or beside the line, or failing that near it, but on no box and no label.
/// `preferred` is how far along the line it would best be, unless the user has moved it.
Route withLabel(Polyline line, double preferred, const Arrow& arrow, const RoutingContext& around);

/// A place near `wanted` for a label that an arrow can run through, at least `clearance` from any box.
std::optional<Rect> slotNear(Point wanted, Size size, double clearance, const ObstacleIndex& obstacles);

/// The same, where it may have to lie over other arrows.
std::optional<Rect> anySlotNear(Point wanted, Size size, double clearance, const ObstacleIndex& obstacles);

/// Whether a label here would keep off all boxes and labels.
bool isClearForLabel(const Rect& label, const ObstacleIndex& obstacles);

}  // namespace loopgraph::geometry
