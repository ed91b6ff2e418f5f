#pragma once

#include "editor/tools/geometry/router.hpp"

namespace loopgraph::geometry {

/// An arrow that is routed late often finds its best path taken. This routes the worst again, alone and
/// ahead of those that they meet, and keeps what is better. Its effort is bounded.
void rerouteWorst(std::span<Arrow* const> arrows, ObstacleIndex& obstacles, Router& router);

/// What all the routes cost together, for their length, corners, crossings and labels.
double totalCost(std::span<Arrow* const> arrows, ObstacleIndex obstacles, double perCrossing);

}  // namespace loopgraph::geometry
