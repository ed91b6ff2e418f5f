#include "editor/tools/geometry/routing_costs.hpp"

namespace loopgraph::geometry {
namespace {

/// The costs of running along a segment, and of crossing it.
void addCostAlong(RoutingGrid& grid, const Rect& segment, double reach, int along, int across) {
    if (segment.height() == 0) {
        grid.addCost(segment.grown(0, reach), {along, across});
    } else {
        grid.addCost(segment.grown(reach, 0), {across, along});
    }
}

void addSegmentCost(RoutingGrid& grid, const Rect& segment) {
    addCostAlong(grid, segment, 4.9, overlapCost, crossingCost);
    addCostAlong(grid, segment, 12, 7, 0);
}

/// The costs fall off with the distance, which keeps a line in the middle of a channel.
void addBoxCost(RoutingGrid& grid, const Rect& box) {
    grid.addCost(box.grown(6), {costOfCrossingABox, costOfCrossingABox});
    grid.addCost(box.grown(16), {.turn = 90});
    for (const auto& [reach, extra] : {std::pair{16.0, 14}, {26.0, 2}}) {
        grid.addCost(box.grown(6, reach), {.horizontal = extra});
        grid.addCost(box.grown(reach, 6), {.vertical = extra});
    }
}

void addFrameCost(RoutingGrid& grid, const DiagramNode& frame, const Arrow& arrow) {
    const Rect& r = frame.rect;
    const bool holdsTail = r.holds(arrow.ends.from->rect) && &frame != arrow.ends.from;
    const bool holdsTip = arrow.ends.to && r.holds(arrow.ends.to->rect);
    for (const Rect& side :
         {Rect{r.left, r.top, r.right, r.top}, Rect{r.left, r.bottom, r.right, r.bottom},
          Rect{r.left, r.top, r.left, r.bottom}, Rect{r.right, r.top, r.right, r.bottom}}) {
        addCostAlong(grid, side, 5, 100, holdsTail && holdsTip ? crossingCost / 2 : 15);
        addCostAlong(grid, side, 12, 3, 0);
    }
    if (&frame == arrow.ends.from) grid.addCost(r.grown(16), {.turn = 60});

    if (isForeignFrame(frame, arrow)) grid.addCost(r, {60, 60});
}

/// Ports that lead out of `box`, where it lies in `window`.
Ports portsAround(const Rect& box, const Rect& window, double offset, double costOffCentre) {
    constexpr double corner = 9;
    const Point preferred = box.centre() + Point{offset, offset};
    Ports ports;
    for (double x = snappedUp(std::max(box.left + corner, window.left));
         x <= std::min(box.right - corner, window.right); x += gridStep) {
        const int cost = int(std::min(200.0, std::abs(x - preferred.x) * costOffCentre));
        ports.push_back({{x, box.top}, {0, -1}, cost});
        ports.push_back({{x, box.bottom}, {0, 1}, cost});
    }
    for (double y = snappedUp(std::max(box.top + corner, window.top));
         y <= std::min(box.bottom - corner, window.bottom); y += gridStep) {
        const int cost = int(std::min(200.0, std::abs(y - preferred.y) * costOffCentre));
        ports.push_back({{box.left, y}, {-1, 0}, cost});
        ports.push_back({{box.right, y}, {1, 0}, cost});
    }
    return ports;
}

Ports reversed(Ports ports) {
    for (Port& port : ports) port.heading = port.heading * -1;
    return ports;
}

constexpr double boxCostOffCentre = 1.2;

/// A port at each step of one segment of `host`, but not at its very ends. If the two labels differ, there
/// are ports only after the host's label.
Trunk trunkAlong(const Arrow& host, std::size_t segment, bool isAlike) {
    constexpr int costOfMixing = 50;
    const Polyline& line = host.route.line;
    const Rect& label = host.route.label;
    const Point heading = headingOf(line[segment - 1], line[segment]);
    const double length = lengthOf(line);
    const double first =
        isAlike ? 30 : distanceAlong(line, label.centre()) + std::max(label.width(), label.height()) / 2 + 20;
    Trunk trunk{.rest = {line.begin() + std::ptrdiff_t(segment), line.end()}};
    const double beyond = lengthOf(trunk.rest);
    for (Point at = snapped(line[segment - 1] + heading * gridStep); headingOf(at, line[segment]) == heading;
         at = at + heading * gridStep) {
        const double left = distance(at, line[segment]) + beyond;
        if (left < 15 || length - left < first) continue;
        trunk.ports.push_back({at, heading, int(left * trunkDiscount) + (isAlike ? 0 : costOfMixing)});
    }
    return trunk;
}

/// Two arrows between the same loops must not come to lie on each other by way of a third.
bool isSharedWithSibling(const Arrow& host, const Arrow& arrow) {
    return std::ranges::any_of(arrow.owner->arrows, [&](const Arrow& sibling) {
        return sibling.isRouted && sibling.route.line.back() == host.route.line.back();
    });
}

}  // namespace

void loadCosts(RoutingGrid& grid, const Rect& window, const Arrow& arrow, const RoutingContext& around) {
    around.obstacles.forEach(window.grown(30), [&](const Obstacle& obstacle) {
        if (obstacle.kind == ObstacleKind::Label) {
            addLabelCost(grid, obstacle.rect);
        } else if (obstacle.kind == ObstacleKind::Box) {
            addBoxCost(grid, obstacle.rect);
        } else if (!arrow.isAlike(*obstacle.arrow)) {
            addSegmentCost(grid, obstacle.rect);
        }
    });
    // A trunk is counted once, however many arrows share it.
    std::vector<Rect> trunks;
    around.obstacles.forEach(window, [&](const Obstacle& obstacle) {
        if (obstacle.kind != ObstacleKind::Line || !arrow.isAlike(*obstacle.arrow)) return;
        if (std::ranges::any_of(trunks, [&](const Rect& trunk) { return trunk.holds(obstacle.rect); }))
            return;
        trunks.push_back(obstacle.rect);
        grid.addCost(obstacle.rect, {30, 30});
    });
    for (const DiagramNode* frame : around.frames) {
        if (frame->rect.grown(20).overlaps(window)) addFrameCost(grid, *frame, arrow);
    }
}

bool isForeignFrame(const DiagramNode& frame, const Arrow& arrow) {
    return !frame.rect.overlaps(arrow.ends.from->rect) &&
           !(arrow.ends.to && frame.rect.overlaps(arrow.ends.to->rect));
}

void addLineCost(RoutingGrid& grid, std::span<const Point> line) {
    for (std::size_t i = 1; i < line.size(); ++i) addSegmentCost(grid, Rect::between(line[i - 1], line[i]));
}

void addLabelCost(RoutingGrid& grid, const Rect& label) {
    grid.addCost(label.grown(4), {350, 350});
}

double siblingOffset(const Arrow& arrow) {
    if (arrow.ends.siblings == 1) return 0;
    return arrow.ends.rank % 2 == 0 ? -gridStep : gridStep;
}

Ports portsOutOf(const Arrow& arrow, const Rect& window) {
    const DiagramNode& from = *arrow.ends.from;
    Ports ports =
        portsAround(from.rect, window, siblingOffset(arrow), from.isFrame ? 0.05 : boxCostOffCentre);
    if (from.isFrame && arrow.ends.to && from.rect.holds(arrow.ends.to->rect)) {
        const Ports inwards = reversed(ports);
        ports.insert(ports.end(), inwards.begin(), inwards.end());
    }
    return ports;
}

Ports portsInto(const Rect& box, double offset) {
    return reversed(portsAround(box, box, offset, boxCostOffCentre));
}

Ports forksFor(const Arrow& arrow) {
    Ports ports;
    for (const Arrow& host : arrow.owner->arrows) {
        if (!host.isRouted || host.route.inLanes || !arrow.mayForkFrom(host)) continue;
        const Polyline& line = host.route.line;
        const Rect& label = host.route.label;
        const double last =
            distanceAlong(line, label.centre()) - std::max(label.width(), label.height()) / 2 - gridStep;
        double passed = 0;
        for (std::size_t i = 1; i < line.size(); passed += distance(line[i - 1], line[i]), ++i) {
            const Point heading = headingOf(line[i - 1], line[i]);
            for (Point at = snapped(line[i]); headingOf(line[i - 1], at) == heading;
                 at = at - heading * gridStep) {
                const double along = passed + distance(line[i - 1], at);
                if (along < 2 * gridStep || along > last) continue;
                const int cost = int(along * trunkDiscount);
                for (const double side : {-1, 1})
                    ports.push_back({at, Point{heading.y, heading.x} * side, cost + RoutingGrid::turnCost});
                if (at == line[i]) ports.push_back({at, heading, cost});
            }
        }
    }
    return ports;
}

Polyline lineUpToFork(const Arrow& arrow, Point fork) {
    for (const Arrow& host : arrow.owner->arrows) {
        if (!host.isRouted || !arrow.mayForkFrom(host)) continue;
        const Polyline& line = host.route.line;
        for (auto corner = line.begin() + 1; corner != line.end(); ++corner) {
            if (Rect::between(corner[-1], *corner).holds(fork)) return {line.begin(), corner};
        }
    }
    return {};
}

std::vector<Trunk> approachesFor(const Arrow& arrow, const ObstacleIndex& obstacles) {
    const Rect& box = arrow.ends.to->rect;
    double reach = 0;
    int inColumn = 0;
    for (const Arrow& sibling : arrow.owner->arrows) {
        if (!arrow.mayForkFrom(sibling) || sibling.ends.to->rect.centre().x != box.centre().x) continue;
        reach = std::max(
            reach, snappedUp(sibling.ends.to->rect.width() / 2 + sibling.text.size.width + 4 * gridStep));
        ++inColumn;
    }
    std::vector<Trunk> approaches;
    for (const double side : {-1, 1}) {
        const Point start = snapped(box.centre() + Point{side * reach, 0});
        const Point tip = box.nearestTo(start);
        const auto isSolid = [](const Obstacle& obstacle) { return obstacle.kind != ObstacleKind::Line; };
        if (inColumn >= 3 && !obstacles.find(Rect::between(start, tip).grown(-1, gridStep), isSolid))
            approaches.push_back({{{start, {-side, 0}}}, {tip}});
    }
    return approaches;
}

std::vector<Trunk> trunksFor(const Arrow& arrow, const Rect& window, const ObstacleIndex& obstacles) {
    constexpr std::size_t maxTrunks = 5;
    std::vector<std::pair<double, const Obstacle*>> segments;
    obstacles.forEach(window, [&](const Obstacle& obstacle) {
        if (obstacle.kind != ObstacleKind::Line || obstacle.arrow->bend || !arrow.mayJoin(*obstacle.arrow))
            return;
        if (obstacle.arrow->ends.from == arrow.ends.to || isSharedWithSibling(*obstacle.arrow, arrow)) return;
        if (std::ranges::any_of(segments,
                                [&](const auto& known) { return known.second->rect.holds(obstacle.rect); }))
            return;
        segments.emplace_back(distance(obstacle.rect, arrow.ends.from->rect), &obstacle);
    });
    std::ranges::stable_sort(segments, {}, [](const auto& segment) { return segment.first; });
    segments.resize(std::min(segments.size(), maxTrunks));

    std::vector<Trunk> trunks;
    for (const auto& [away, segment] : segments) {
        const std::span<const Point> line = segment->arrow->route.line;
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (Rect::between(line[i - 1], line[i]) != segment->rect) continue;
            trunks.push_back(trunkAlong(*segment->arrow, i, arrow.isAlike(*segment->arrow)));
        }
    }
    return trunks;
}

}  // namespace loopgraph::geometry
