#pragma once

#include "editor/tools/geometry/obstacle_index.hpp"
#include "editor/tools/geometry/routing_grid.hpp"

// What an arrow should avoid and where it may end, as the costs and ports of a routing grid.

namespace loopgraph::geometry {

/// All that lies in the picture so far.
struct RoutingContext {
    const ObstacleIndex& obstacles;
    std::span<const DiagramNode* const> frames;
};

/// A given end for an arrow, such as that of another arrow, and where to join it.
struct Trunk {
    Ports ports;
    Polyline rest;
};

constexpr int crossingCost = 320;
constexpr double trunkDiscount = 0.25;  ///< The share of its length that an arrow pays on another's trunk.
constexpr int overlapCost = 600;
constexpr int costOfCrossingABox = 4000;

/// Adds the costs of all that lies in the window.
void loadCosts(RoutingGrid& grid, const Rect& window, const Arrow& arrow, const RoutingContext& around);
/// Whether neither end of the arrow lies in the frame.
bool isForeignFrame(const DiagramNode& frame, const Arrow& arrow);
void addLineCost(RoutingGrid& grid, std::span<const Point> line);
void addLabelCost(RoutingGrid& grid, const Rect& label);

/// How far from the middle of a side an arrow would like to be, to leave room for its siblings.
double siblingOffset(const Arrow& arrow);

Ports portsOutOf(const Arrow& arrow, const Rect& window);
Ports portsInto(const Rect& box, double offset);
/// Where the arrow may branch off those that it can share a start with.
Ports forksFor(const Arrow& arrow);
/// The line of one of those, up to such a port. Empty for any other point.
Polyline lineUpToFork(const Arrow& arrow, Point fork);
/// For one of a column of side loops: a straight run into each side of its box, with room for the label.
std::vector<Trunk> approachesFor(const Arrow& arrow, const ObstacleIndex& obstacles);
std::vector<Trunk> trunksFor(const Arrow& arrow, const Rect& window, const ObstacleIndex& obstacles);

}  // namespace loopgraph::geometry
