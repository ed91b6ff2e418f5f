#pragma once

#include "editor/tools/geometry/obstacles.hpp"
#include "editor/tools/geometry/routing_grid.hpp"

// What an arrow likes and dislikes, as the tolls and gates of a maze.

namespace loopgraph::scene {

/// All that lies in the picture so far.
struct Surroundings {
    const Obstacles& obstacles;
    std::span<const Node* const> frames;
};

/// The end of another arrow, which this one may join.
struct Trunk {
    Gates gates;
    std::span<const Point> rest;
};

constexpr int crossingCost = 90;
constexpr int overlapCost = 400;
constexpr int costOfCrossingABox = 2000;

void survey(RoutingGrid& maze, const Rect& window, const Arrow& arrow, const Surroundings& around);
void chargeForLine(RoutingGrid& maze, std::span<const Point> line);
void chargeForLabel(RoutingGrid& maze, const Rect& label);

/// How far from the middle of a side an arrow would like to be, to leave room for its siblings.
double siblingOffset(const Arrow& arrow);

Gates gatesOutOf(const Arrow& arrow, const Rect& window);
Gates gatesInto(const Rect& box, double offset);
std::vector<Trunk> trunksFor(const Arrow& arrow, const Rect& window, const Obstacles& obstacles);

}  // namespace loopgraph::scene
