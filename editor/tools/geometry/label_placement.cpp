#include "editor/tools/geometry/label_placement.hpp"

namespace loopgraph::geometry {
namespace {

constexpr double boxClearance = 3;
constexpr double costOfCoveringALine = 300;
constexpr double costOfStandingApart = 700;

struct LabelCandidate {
    Rect rect;
    double cost;
    bool beside;
};

/// What it costs to lie before a segment (above or left), on it, or after it.
std::array<double, 3> sideCosts(const Arrow& arrow, bool horizontal, double spare) {
    const double on = spare < (horizontal ? 44 : 28) ? 60 : 0;
    const double offset = siblingOffset(arrow);
    // The labels of a pair lie outside it, so that both arrows can run straight.
    if (offset != 0 && arrow.ends.rank < 2) return {offset < 0 ? 0.0 : 90, 70 + on, offset < 0 ? 90.0 : 0};
    return horizontal ? std::array{20.0, on, 26.0} : std::array{26.0, on, 20.0};
}

std::vector<LabelCandidate> candidatesAlong(const Polyline& line, double preferred, const Arrow& arrow) {
    constexpr double farthest = 500;
    const double costPerLength = arrow.labelAt ? 20 : 0.2;
    const Size size = arrow.text.size;
    std::vector<LabelCandidate> candidates;
    double passed = 0;
    for (std::size_t i = 1; i < line.size(); passed += distance(line[i - 1], line[i]), ++i) {
        const double length = distance(line[i - 1], line[i]);
        const Point heading = headingOf(line[i - 1], line[i]);
        const bool horizontal = heading.y == 0;
        const double extent = horizontal ? size.width : size.height;
        const Point aside = horizontal ? Point{0, size.height / 2 + 3} : Point{size.width / 2 + 3, 0};
        const auto costs = sideCosts(arrow, horizontal, length - extent);
        const double middle = std::clamp(preferred - passed, std::min(extent / 2 + 12, length / 2),
                                         std::max(length - extent / 2 - 16, length / 2));
        for (double shift = -farthest; shift <= farthest; shift += gridStep) {
            const double at = middle + shift;
            const double offset = std::abs(passed + at - preferred);
            if (at < 8 || at > length - 8 || offset > farthest) continue;
            const Point centre = line[i - 1] + heading * at;
            const double overhang = extent / 2 - std::min(at, length - at - (i + 1 == line.size() ? 8 : 0));
            const double cost = offset * costPerLength + std::max(0.0, overhang) * 2;
            candidates.push_back({Rect::around(centre - aside, size), cost + costs[0], true});
            candidates.push_back({Rect::around(centre + aside, size), cost + costs[2], true});
            if (overhang <= -7) candidates.push_back({Rect::around(centre, size), cost + costs[1], false});
        }
    }
    return candidates;
}

bool isInTheWayOfLabel(const Obstacle& obstacle, const Rect& label) {
    return obstacle.kind != ObstacleKind::Line &&
           obstacle.rect.overlaps(obstacle.kind == ObstacleKind::Box ? label.grown(boxClearance)
                                                                     : label.grown(4, 1));
}

double costOfPlace(const LabelCandidate& candidate, const Polyline& line, const Arrow& arrow,
                   const ObstacleIndex& obstacles, const std::vector<Rect>& frames) {
    const Rect& rect = candidate.rect;
    double cost = candidate.cost;
    const Obstacle* blocker = obstacles.find(rect.grown(11), [&](const Obstacle& obstacle) {
        if (obstacle.kind != ObstacleKind::Line) return isInTheWayOfLabel(obstacle, rect);
        if (obstacle.rect.overlaps(rect.grown(2))) {
            cost += arrow.isAlike(*obstacle.arrow) ? 60 : costOfCoveringALine;
        } else if (candidate.beside) {
            cost += 90;  // It could be taken for that arrow's.
        }
        return false;
    });
    if (blocker) return infinity;
    int covered = 0;
    for (std::size_t i = 1; i < line.size(); ++i)
        covered += Rect::between(line[i - 1], line[i]).overlaps(rect.grown(2));
    if (covered > (candidate.beside ? 0 : 1)) cost += costOfCoveringALine;
    for (const Rect& frame : frames) {
        if (frame.overlaps(rect.grown(2)) && !frame.holds(rect.grown(2))) cost += 130;
    }
    return cost;
}

/// Nothing for a kind that does not count.
using Clearances = std::array<std::optional<double>, 3>;

std::optional<Rect> nearestClear(Point wanted, Size size, const Clearances& clearances,
                                 const ObstacleIndex& obstacles, std::size_t maxTries) {
    const auto blocker = [&](const Rect& rect) -> std::optional<Rect> {
        std::optional<Rect> blocked;
        obstacles.find(rect.grown(*clearances.front()), [&](const Obstacle& obstacle) {
            const auto clearance = clearances[std::size_t(obstacle.kind)];
            if (clearance && obstacle.rect.grown(*clearance).overlaps(rect))
                blocked = obstacle.rect.grown(*clearance);
            return blocked.has_value();
        });
        return blocked;
    };
    return nearestFree(wanted, size, blocker, maxTries);
}

}  // namespace

Route withLabel(Polyline line, double preferred, const Arrow& arrow, const RoutingContext& around) {
    if (arrow.labelAt) preferred = *arrow.labelAt * lengthOf(line);
    const Point wanted = pointAlong(line, preferred);
    const Size size = arrow.text.size;
    Route route{.label = Rect::around(wanted, size), .cost = infinity};
    if (around.obstacles.isCrowded(wanted)) return {std::move(line), route.label, costOfStandingApart};

    std::vector<Rect> frames;
    const Rect reach = route.label.grown(520);
    for (const DiagramNode* frame : around.frames) {
        if (frame->rect.overlaps(reach)) frames.push_back(frame->rect);
    }
    // The cheapest first, until the rest cannot beat the best so far.
    std::vector<LabelCandidate> candidates = candidatesAlong(line, preferred, arrow);
    const auto costsMore = [](const LabelCandidate& a, const LabelCandidate& b) { return a.cost > b.cost; };
    std::ranges::make_heap(candidates, costsMore);
    for (; !candidates.empty() && candidates.front().cost < route.cost; candidates.pop_back()) {
        std::ranges::pop_heap(candidates, costsMore);
        const double cost = costOfPlace(candidates.back(), line, arrow, around.obstacles, frames);
        if (cost < route.cost) route = {.label = candidates.back().rect, .cost = cost};
    }
    if (route.cost == infinity) {
        route.label = anySlotNear(wanted, size, 4, around.obstacles).value_or(route.label);
        route.cost = costOfStandingApart + 4 * distance(route.label.centre(), wanted);
    }
    route.line = std::move(line);
    route.labelCost = route.cost;
    return route;
}

std::optional<Rect> slotNear(Point wanted, Size size, double clearance, const ObstacleIndex& obstacles) {
    return nearestClear(wanted, size, {clearance, 5, 6}, obstacles, 150);
}

std::optional<Rect> anySlotNear(Point wanted, Size size, double clearance, const ObstacleIndex& obstacles) {
    return nearestClear(wanted, size, {clearance, 4, std::nullopt}, obstacles, 2000);
}

bool isClearForLabel(const Rect& label, const ObstacleIndex& obstacles) {
    return !obstacles.find(label.grown(4),
                           [&](const Obstacle& other) { return isInTheWayOfLabel(other, label); });
}

}  // namespace loopgraph::geometry
