#include "editor/tools/geometry/rerouting.hpp"

namespace loopgraph::geometry {
namespace {

constexpr std::size_t maxEffort = 1'500'000;
constexpr std::size_t maxCompetitors = 4;

/// What an arrow that is not among the obstacles would cost on its route.
double costAmong(const Arrow& arrow, const ObstacleIndex& obstacles, double perCrossing = crossingCost) {
    const Polyline& line = arrow.route.line;
    double cost = RoutingGrid::turnCost * double(line.size() - 2) + arrow.route.labelCost;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Rect segment = Rect::between(line[i - 1], line[i]);
        double shared = 0;
        std::set<std::pair<double, double>> crossings;
        obstacles.forEach(segment.grown(1), [&](const Obstacle& other) {
            const Rect common = Rect::between(segment.nearestTo(other.rect.corner()),
                                              segment.nearestTo({other.rect.right, other.rect.bottom}));
            const double length = common.width() + common.height();
            if (other.node) {
                cost += length > 0 ? costOfCrossingABox : 0;
            } else if (other.kind == ObstacleKind::Label) {
                cost += arrow.isAlike(*other.arrow) ? 0 : overlapCost;
            } else if ((arrow.mayJoin(*other.arrow) && other.arrow->route.line.back() == line.back()) ||
                       (arrow.mayForkFrom(*other.arrow) && other.arrow->route.line.front() == line.front())) {
                shared = std::max(shared, length);
            } else if (crossings.emplace(common.left, common.top).second) {
                cost += perCrossing + overlapCost * length / gridStep;
            }
        });
        cost += segment.width() + segment.height() - (1 - trunkDiscount) * shared;
    }
    const bool coversALine = obstacles.find(arrow.route.label, [&](const Obstacle& other) {
        return other.arrow && !arrow.isAlike(*other.arrow);
    });
    return cost + (coversALine ? overlapCost : 0);
}

double eraseAndCost(std::span<Arrow* const> arrows, ObstacleIndex& obstacles,
                    double perCrossing = crossingCost) {
    double cost = 0;
    for (Arrow* arrow : arrows) {
        obstacles.erase(*arrow);
        cost += costAmong(*arrow, obstacles, perCrossing);
    }
    return cost;
}

/// The arrow, then those that it crosses, then those with corners that share an end with it.
std::vector<Arrow*> withCompetitors(Arrow& arrow, std::span<Arrow* const> all) {
    const auto meets = [&](const Arrow& other) {
        const Polyline& line = other.route.line;
        for (std::size_t i = 1; i < line.size() && line.back() != arrow.route.line.back(); ++i) {
            if (crosses(arrow.route.line, Rect::between(line[i - 1], line[i]).grown(1))) return true;
        }
        return crosses(arrow.route.line, other.route.label) || crosses(line, arrow.route.label);
    };
    std::vector<std::pair<int, Arrow*>> ranked;
    for (Arrow* other : all) {
        const DiagramNode* from = other->ends.from;
        const DiagramNode* to = other->ends.to;
        const int ends = int(from == arrow.ends.from || from == arrow.ends.to) +
                         int(to == arrow.ends.from || to == arrow.ends.to);
        const int closeness = 2 * int(meets(*other)) + (other->route.line.size() > 2 ? ends : 0);
        if (other != &arrow && closeness > 0 && !other->route.inLanes) ranked.emplace_back(-closeness, other);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    ranked.resize(std::min(ranked.size(), maxCompetitors));
    std::vector<Arrow*> arrows{&arrow};
    for (const auto& [closeness, competitor] : ranked) arrows.push_back(competitor);
    return arrows;
}

void tryAgain(const std::vector<Arrow*>& arrows, ObstacleIndex& obstacles, Router& router,
              Router::Search search) {
    const double before = eraseAndCost(arrows, obstacles);
    std::vector<Route> former;
    double after = 0;
    for (Arrow* arrow : arrows) {
        if (after >= before) break;
        former.push_back(arrow->route);
        router.route(*arrow, search);
        after += costAmong(*arrow, obstacles);
        obstacles.insert(*arrow);
    }
    if (after < before) return;
    for (std::size_t i = 0; i < former.size(); ++i) {
        obstacles.erase(*arrows[i]);
        arrows[i]->route = std::move(former[i]);
    }
    for (Arrow* arrow : arrows) obstacles.insert(*arrow);
}

double detourOf(Arrow& arrow, ObstacleIndex& obstacles) {
    if (!arrow.ends.to || arrow.route.inLanes) return 0;
    const double cost = eraseAndCost(std::array{&arrow}, obstacles);
    obstacles.insert(arrow);
    return cost - distance(arrow.ends.from->rect.centre(), arrow.ends.to->rect.centre());
}

}  // namespace

void rerouteWorst(std::span<Arrow* const> arrows, ObstacleIndex& obstacles, Router& router) {
    const std::size_t limit = router.effort() + std::min(maxEffort, 8000 * arrows.size());
    for (const Router::Search search : {Router::Search::Near, Router::Search::Wide, Router::Search::Near}) {
        std::vector<std::pair<double, Arrow*>> worstFirst;
        for (Arrow* arrow : arrows) worstFirst.emplace_back(-detourOf(*arrow, obstacles), arrow);
        std::ranges::stable_sort(worstFirst, {}, [](const auto& entry) { return entry.first; });
        const bool isWide = search == Router::Search::Wide;
        const std::size_t share = router.effort() + (limit - std::min(limit, router.effort())) * 2 / 3;
        for (const auto& [excess, arrow] : worstFirst) {
            if (router.effort() >= share) break;
            if (detourOf(*arrow, obstacles) < (isWide ? crossingCost : RoutingGrid::turnCost) / 2.0) continue;
            tryAgain(isWide ? std::vector{arrow} : withCompetitors(*arrow, arrows), obstacles, router,
                     search);
        }
    }
}

double totalCost(std::span<Arrow* const> arrows, ObstacleIndex obstacles, double perCrossing) {
    const double cost = eraseAndCost(arrows, obstacles, perCrossing);
    for (Arrow* arrow : arrows) arrow->isRouted = true;
    return cost;
}

}  // namespace loopgraph::geometry
