#include "editor/tools/geometry/untangle.hpp"

namespace loopgraph::scene {
namespace {

constexpr std::size_t mostEffort = 180'000;
constexpr std::size_t mostRivals = 4;

/// What an arrow that is not laid would cost on its course, among those that are.
double costAmong(const Arrow& arrow, const Obstacles& obstacles) {
    const Polyline& line = arrow.course.line;
    double cost = RoutingGrid::turnCost * double(line.size() - 2) + arrow.course.labelCost;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Rect stretch = Rect::between(line[i - 1], line[i]);
        double shared = 0;
        std::set<std::pair<double, double>> crossings;
        obstacles.forEach(stretch.grown(1), [&](const Obstacle& other) {
            const Rect common = Rect::between(stretch.nearestTo(other.rect.corner()),
                                              stretch.nearestTo({other.rect.right, other.rect.bottom}));
            const double length = common.width() + common.height();
            if (other.node) {
                cost += length > 0 ? costOfCrossingABox : 0;
            } else if (other.kind == Obstacle::Kind::Label) {
                cost += arrow.isAlike(*other.arrow) ? 0 : overlapCost;
            } else if (arrow.mayJoin(*other.arrow) && other.arrow->course.line.back() == line.back()) {
                shared = std::max(shared, length);
            } else if (crossings.emplace(common.left, common.top).second) {
                cost += crossingCost + overlapCost * length / gridStep;
            }
        });
        cost += stretch.width() + stretch.height() - 0.75 * shared;
    }
    const bool coversALine = obstacles.find(arrow.course.label, [&](const Obstacle& other) {
        return other.arrow && !arrow.isAlike(*other.arrow);
    });
    return cost + (coversALine ? overlapCost : 0);
}

double liftAndCost(std::span<Arrow* const> arrows, Obstacles& obstacles) {
    double cost = 0;
    for (Arrow* arrow : arrows) {
        obstacles.lift(*arrow);
        cost += costAmong(*arrow, obstacles);
    }
    return cost;
}

/// The arrow, then those that it crosses, then those with corners that share an end with it.
std::vector<Arrow*> withRivals(Arrow& arrow, std::span<Arrow* const> all) {
    const auto meets = [&](const Arrow& other) {
        const Polyline& line = other.course.line;
        for (std::size_t i = 1; i < line.size() && line.back() != arrow.course.line.back(); ++i) {
            if (crosses(arrow.course.line, Rect::between(line[i - 1], line[i]).grown(1))) return true;
        }
        return crosses(arrow.course.line, other.course.label) || crosses(line, arrow.course.label);
    };
    std::vector<std::pair<int, Arrow*>> ranked;
    for (Arrow* other : all) {
        const auto& [from, to, rank, siblings] = other->ends;
        const int ends = int(from == arrow.ends.from || from == arrow.ends.to) +
                         int(to == arrow.ends.from || to == arrow.ends.to);
        const int closeness = 2 * int(meets(*other)) + (other->course.line.size() > 2 ? ends : 0);
        if (other != &arrow && closeness > 0 && !other->course.inLanes)
            ranked.emplace_back(-closeness, other);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    ranked.resize(std::min(ranked.size(), mostRivals));
    std::vector<Arrow*> arrows{&arrow};
    for (const auto& [closeness, rival] : ranked) arrows.push_back(rival);
    return arrows;
}

void tryAgain(const std::vector<Arrow*>& arrows, Obstacles& obstacles, Router& router) {
    const double before = liftAndCost(arrows, obstacles);
    std::vector<Course> former;
    double after = 0;
    for (Arrow* arrow : arrows) {
        if (after >= before) break;
        former.push_back(arrow->course);
        router.route(*arrow);
        after += costAmong(*arrow, obstacles);
        obstacles.lay(*arrow);
    }
    if (after < before) return;
    for (std::size_t i = 0; i < former.size(); ++i) {
        obstacles.lift(*arrows[i]);
        arrows[i]->course = std::move(former[i]);
    }
    for (Arrow* arrow : arrows) obstacles.lay(*arrow);
}

double excessOf(Arrow& arrow, Obstacles& obstacles) {
    if (!arrow.ends.to || arrow.course.inLanes) return 0;
    const double cost = liftAndCost(std::array{&arrow}, obstacles);
    obstacles.lay(arrow);
    return cost - distance(arrow.ends.from->rect.centre(), arrow.ends.to->rect.centre());
}

}  // namespace

void untangle(std::span<Arrow* const> arrows, Obstacles& obstacles, Router& router) {
    std::vector<std::pair<double, Arrow*>> worstFirst;
    for (Arrow* arrow : arrows) worstFirst.emplace_back(-excessOf(*arrow, obstacles), arrow);
    std::ranges::stable_sort(worstFirst, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [excess, arrow] : worstFirst) {
        if (router.effort() > mostEffort) break;
        if (excessOf(*arrow, obstacles) > crossingCost / 2.0)
            tryAgain(withRivals(*arrow, arrows), obstacles, router);
    }
}

}  // namespace loopgraph::scene
