#include "editor/tools/geometry/terrain.hpp"

namespace loopgraph::scene {
namespace {

/// Charges for running along a level or upright stretch, and for crossing it.
void chargeAlong(RoutingGrid& maze, const Rect& stretch, double reach, int along, int across) {
    if (stretch.height() == 0) {
        maze.charge(stretch.grown(0, reach), {along, across});
    } else {
        maze.charge(stretch.grown(reach, 0), {across, along});
    }
}

void chargeForStretch(RoutingGrid& maze, const Rect& stretch) {
    chargeAlong(maze, stretch, 4.9, overlapCost, crossingCost);
    chargeAlong(maze, stretch, 12, 7, 0);
}

/// The tolls fall off with the distance, which keeps a line in the middle of a channel.
void chargeForBox(RoutingGrid& maze, const Rect& box) {
    maze.charge(box.grown(6), {costOfCrossingABox, costOfCrossingABox});
    maze.charge(box.grown(16), {.turn = 90});
    for (const auto& [reach, toll] : {std::pair{16.0, 14}, {26.0, 2}}) {
        maze.charge(box.grown(6, reach), {.level = toll});
        maze.charge(box.grown(reach, 6), {.upright = toll});
    }
}

void chargeForFrame(RoutingGrid& maze, const Rect& window, const Node& frame, const Arrow& arrow) {
    const Rect& r = frame.rect;
    const bool holdsTail = r.holds(arrow.ends.from->rect) && &frame != arrow.ends.from;
    const bool holdsTip = arrow.ends.to && r.holds(arrow.ends.to->rect);
    for (const Rect& side :
         {Rect{r.left, r.top, r.right, r.top}, Rect{r.left, r.bottom, r.right, r.bottom},
          Rect{r.left, r.top, r.left, r.bottom}, Rect{r.right, r.top, r.right, r.bottom}}) {
        chargeAlong(maze, side, 5, 100, holdsTail && holdsTip ? crossingCost : 15);
        chargeAlong(maze, side, 12, 3, 0);
    }
    if (&frame == arrow.ends.from) maze.charge(r.grown(16), {.turn = 60});

    if (!holdsTail && !holdsTip && !r.holds(window)) maze.charge(r, {12, 12});
}

/// Gates that lead out of `box`, where it lies in `window`.
Gates gatesAround(const Rect& box, const Rect& window, double offset, double costOffCentre) {
    constexpr double corner = 9;
    const Point liked = box.centre() + Point{offset, offset};
    Gates gates;
    for (double x = snappedUp(std::max(box.left + corner, window.left));
         x <= std::min(box.right - corner, window.right); x += gridStep) {
        const int cost = int(std::min(200.0, std::abs(x - liked.x) * costOffCentre));
        gates.push_back({{x, box.top}, {0, -1}, cost});
        gates.push_back({{x, box.bottom}, {0, 1}, cost});
    }
    for (double y = snappedUp(std::max(box.top + corner, window.top));
         y <= std::min(box.bottom - corner, window.bottom); y += gridStep) {
        const int cost = int(std::min(200.0, std::abs(y - liked.y) * costOffCentre));
        gates.push_back({{box.left, y}, {-1, 0}, cost});
        gates.push_back({{box.right, y}, {1, 0}, cost});
    }
    return gates;
}

Gates reversed(Gates gates) {
    for (Gate& gate : gates) gate.heading = gate.heading * -1;
    return gates;
}

constexpr double boxCostOffCentre = 1.2;

/// A gate at each step of one stretch of `host`, but not at its very tail or tip. If the host says something
/// else, only after its label.
Trunk trunkAlong(const Arrow& host, std::size_t stretch, bool isAlike) {
    constexpr double shareOfLength = 0.25;
    constexpr int costOfMixing = 50;
    const Polyline& line = host.course.line;
    const Rect& label = host.course.label;
    const Point heading = headingOf(line[stretch - 1], line[stretch]);
    const double length = lengthOf(line);
    const double first =
        isAlike ? 30 : distanceAlong(line, label.centre()) + std::max(label.width(), label.height()) / 2 + 20;
    Trunk trunk{.rest = std::span(line).subspan(stretch)};
    const double beyond = lengthOf(trunk.rest);
    for (Point at = snapped(line[stretch - 1] + heading * gridStep); headingOf(at, line[stretch]) == heading;
         at = at + heading * gridStep) {
        const double left = distance(at, line[stretch]) + beyond;
        if (left < 15 || length - left < first) continue;
        trunk.gates.push_back({at, heading, int(left * shareOfLength) + (isAlike ? 0 : costOfMixing)});
    }
    return trunk;
}

/// Two arrows between the same loops must not come to lie on each other by way of a third.
bool carriesASibling(const Arrow& host, const Arrow& arrow) {
    return std::ranges::any_of(arrow.owner->arrows, [&](const Arrow& sibling) {
        return sibling.laid && sibling.course.line.back() == host.course.line.back();
    });
}

}  // namespace

void survey(RoutingGrid& maze, const Rect& window, const Arrow& arrow, const Surroundings& around) {
    maze.reset(window);
    around.obstacles.forEach(window.grown(30), [&](const Obstacle& obstacle) {
        if (obstacle.kind == Obstacle::Kind::Label) {
            chargeForLabel(maze, obstacle.rect);
        } else if (obstacle.kind == Obstacle::Kind::Box) {
            chargeForBox(maze, obstacle.rect);
        } else if (!arrow.isAlike(*obstacle.arrow)) {
            chargeForStretch(maze, obstacle.rect);
        }
    });
    // A trunk is charged once, however many arrows share it.
    std::vector<Rect> trunks;
    around.obstacles.forEach(window, [&](const Obstacle& obstacle) {
        if (obstacle.kind != Obstacle::Kind::Line || !arrow.isAlike(*obstacle.arrow)) return;
        if (std::ranges::any_of(trunks, [&](const Rect& trunk) { return trunk.holds(obstacle.rect); }))
            return;
        trunks.push_back(obstacle.rect);
        maze.charge(obstacle.rect, {30, 30});
    });
    for (const Node* frame : around.frames) {
        if (frame->rect.grown(20).overlaps(window)) chargeForFrame(maze, window, *frame, arrow);
    }
}

void chargeForLine(RoutingGrid& maze, std::span<const Point> line) {
    for (std::size_t i = 1; i < line.size(); ++i) chargeForStretch(maze, Rect::between(line[i - 1], line[i]));
}

void chargeForLabel(RoutingGrid& maze, const Rect& label) {
    maze.charge(label.grown(4), {250, 250});
}

double siblingOffset(const Arrow& arrow) {
    if (arrow.ends.siblings == 1) return 0;
    return arrow.ends.rank % 2 == 0 ? -gridStep : gridStep;
}

Gates gatesOutOf(const Arrow& arrow, const Rect& window) {
    const Node& from = *arrow.ends.from;
    Gates gates =
        gatesAround(from.rect, window, siblingOffset(arrow), from.isFrame ? 0.05 : boxCostOffCentre);
    if (from.isFrame && arrow.ends.to && from.rect.holds(arrow.ends.to->rect)) {
        const Gates inwards = reversed(gates);
        gates.insert(gates.end(), inwards.begin(), inwards.end());
    }
    return gates;
}

Gates gatesInto(const Rect& box, double offset) {
    return reversed(gatesAround(box, box, offset, boxCostOffCentre));
}

std::vector<Trunk> trunksFor(const Arrow& arrow, const Rect& window, const Obstacles& obstacles) {
    constexpr std::size_t mostTrunks = 5;
    std::vector<std::pair<double, const Obstacle*>> stretches;
    obstacles.forEach(window, [&](const Obstacle& obstacle) {
        if (obstacle.kind != Obstacle::Kind::Line || obstacle.arrow->bend || !arrow.mayJoin(*obstacle.arrow))
            return;
        if (obstacle.arrow->ends.from == arrow.ends.to || carriesASibling(*obstacle.arrow, arrow)) return;
        if (std::ranges::any_of(stretches,
                                [&](const auto& known) { return known.second->rect.holds(obstacle.rect); }))
            return;
        stretches.emplace_back(distance(obstacle.rect, arrow.ends.from->rect), &obstacle);
    });
    std::ranges::stable_sort(stretches, {}, [](const auto& stretch) { return stretch.first; });
    stretches.resize(std::min(stretches.size(), mostTrunks));

    std::vector<Trunk> trunks;
    for (const auto& [away, stretch] : stretches) {
        const std::span<const Point> line = stretch->arrow->course.line;
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (Rect::between(line[i - 1], line[i]) != stretch->rect) continue;
            trunks.push_back(trunkAlong(*stretch->arrow, i, arrow.isAlike(*stretch->arrow)));
        }
    }
    return trunks;
}

}  // namespace loopgraph::scene
