#include "editor/tools/geometry/node_tree.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/tools/layout/positions.hpp"

namespace loopgraph {
namespace {

using namespace geometry;

constexpr std::array<Point, 4> compassDirections{Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/// How far the rectangle reaches in a direction.
double reachOf(const Rect& rect, Point direction) {
    return direction.x > 0   ? rect.right
           : direction.x < 0 ? -rect.left
           : direction.y > 0 ? rect.bottom
                             : -rect.top;
}

/// The boxes and frames in the same group as `group` that lie beyond its centre in a direction, and the rest.
std::array<std::vector<const DiagramNode*>, 2> splitSiblings(const NodeTree& nodes, const DiagramNode& group,
                                                             Point direction) {
    std::array<std::vector<const DiagramNode*>, 2> sides;
    nodes.forEach([&](const DiagramNode& node) {
        if (node.parent != group.parent) return;
        const bool isBeyond =
            -reachOf(node.rect, direction * -1) > reachOf(Rect::around(group.rect.centre(), {}), direction);
        sides[isBeyond ? 0 : 1].push_back(&node);
    });
    return sides;
}

/// The least room between the two sets, where they face each other in that direction.
double roomBetween(const std::vector<const DiagramNode*>& beyond, const std::vector<const DiagramNode*>& rest,
                   Point direction) {
    double least = infinity;
    for (const DiagramNode* far : beyond) {
        for (const DiagramNode* near : rest) {
            const Size gap = gapBetween(far->rect.grown(gridStep), near->rect);
            if ((direction.x != 0 ? gap.height : gap.width) == 0)
                least = std::min(least, -reachOf(far->rect, direction * -1) - reachOf(near->rect, direction));
        }
    }
    return least;
}

void shift(Game& game, const NodeTree& nodes, const std::vector<const DiagramNode*>& chosen, Point by) {
    std::set<Place> places;
    for (const DiagramNode* node : chosen) places.insert(node->place);
    nodes.forEach([&](const DiagramNode& node) {
        if (node.isAmong(places)) layout::movePosition(game, node.place, by);
    });
}

}  // namespace

Game withGapClosed(Game game, std::size_t group) {
    constexpr double roomForLabels = 100;
    game.groups.update(group, [](Group& changed) { changed.collapsed = false; });
    const NodeTree before(game);
    game.groups.update(group, [](Group& changed) { changed.collapsed = true; });
    NodeTree nodes(game);
    for (const DiagramNode* shrunk = nodes.groups()[group].get(); shrunk; shrunk = shrunk->parent) {
        for (const Point direction : compassDirections) {
            const auto [beyond, rest] = splitSiblings(nodes, *shrunk, direction);
            const double freed =
                reachOf(before.find(shrunk->place)->rect, direction) - reachOf(shrunk->rect, direction);
            const double by =
                snappedDown(std::min(freed, roomBetween(beyond, rest, direction) - roomForLabels));
            if (by <= 0) continue;
            shift(game, nodes, beyond, direction * -by);
            nodes.update(game, false);
        }
    }
    return game;
}

Game withGroupExpanded(Game game, std::size_t group) {
    const NodeTree before(game);
    game.groups.update(group, [](Group& changed) { changed.collapsed = false; });
    NodeTree nodes(game);
    for (const DiagramNode* grown = nodes.groups()[group].get(); grown; grown = grown->parent) {
        // Sides are told by where things lay before, as the frame may now cover them.
        const DiagramNode& former = *before.find(grown->place);
        for (const Point direction : compassDirections) {
            const std::vector<const DiagramNode*> beyond = splitSiblings(before, former, direction)[0];
            const bool isInTheWay = std::ranges::any_of(beyond, [&](const DiagramNode* node) {
                return nodes.find(node->place)->rect.grown(2 * gridStep).overlaps(grown->rect);
            });
            if (!isInTheWay) continue;
            shift(game, nodes, beyond,
                  direction * snappedUp(std::max(
                                  0.0, reachOf(grown->rect, direction) - reachOf(former.rect, direction))));
            nodes.update(game, false);
        }
    }
    return game;
}

}  // namespace loopgraph
