#include "editor/tools/geometry/diagram_geometry.hpp"

#include <map>
#include <set>

#include "core/model/game_index.hpp"
#include "editor/tools/geometry/label_placement.hpp"
#include "editor/tools/geometry/rerouting.hpp"

namespace loopgraph::geometry {
namespace {

using ArrowEnds = std::vector<std::pair<Arrow*, Arrow::Ends>>;

void rankSiblings(ArrowEnds& allEnds) {
    using SiblingKey = std::tuple<const DiagramNode*, const DiagramNode*, std::size_t>;
    std::vector<SiblingKey> keys;
    for (std::size_t i = 0; i < allEnds.size(); ++i) {
        const auto [low, high] = std::minmax(allEnds[i].second.from, allEnds[i].second.to, std::less<>{});
        if (low && low != high) keys.emplace_back(low, high, i);
    }
    std::ranges::sort(keys);
    for (auto first = keys.begin(); first != keys.end();) {
        const auto end = std::find_if(first, keys.end(), [&](const SiblingKey& key) {
            return std::get<0>(key) != std::get<0>(*first) || std::get<1>(key) != std::get<1>(*first);
        });
        for (auto key = first; key != end; ++key) {
            Arrow::Ends& ends = allEnds[std::get<2>(*key)].second;
            ends.rank = int(key - first);
            ends.siblings = int(end - first);
        }
        first = end;
    }
}

void assignTints(const NodeTree& nodes, const std::vector<Arrow*>& arrows) {
    std::vector<int> pushes(nodes.loops().size());
    for (const Arrow* arrow : arrows) {
        const DiagramNode* to = arrow->ends.to;
        if (arrow->verb == Verb::Push && to && to->place.isLoop()) ++pushes[to->place.index];
    }
    std::size_t next = 0;
    for (const auto& loop : nodes.loops()) loop->tint = pushes[loop->place.index] >= 3 ? next++ : 0;
}

/// Neighbours first, so that they get straight lines, and then stubs and loops.
double routingOrderOf(const Arrow& arrow) {
    if (!arrow.ends.to || arrow.ends.to == arrow.ends.from) return 250;
    const Size gap = gapBetween(arrow.ends.from->rect, arrow.ends.to->rect);
    const double turn = gap.width + gap.height + (gap.width > 0 && gap.height > 0 ? 150 : 0);
    return arrow.ends.rank < 2 ? turn : turn + 150;
}

}  // namespace

void DiagramGeometry::holdFrames(bool held) {
    if (!std::exchange(held_, held) || held) return;
    show(Game(nodes_.game()));
    for (Arrow* arrow : arrows_) {
        if (!arrow->formerRoutes.empty() && arrow->formerRoutes.back().isProvisional) remember(*arrow);
    }
}

void DiagramGeometry::show(const Game& game) {
    const bool hasNewStart = game.start != nodes_.game().start;
    const NodeTree::NodeChanges changes = nodes_.update(game, held_);
    for (const auto& node : changes.removed) {
        obstacles_.remove({node->solid, ObstacleKind::Box, node.get()});
        for (Arrow& arrow : node->arrows) obstacles_.erase(arrow);
    }
    std::vector<const DiagramNode*> moved;
    bounds_ = {};
    nodes_.forEach([&](DiagramNode& node) {
        if (node.edited) renewArrows(node);
        if (node.isShown()) bounds_ |= node.rect;
        if (node.solid == node.formerSolid && !node.hasMoved()) return;
        obstacles_.remove({node.formerSolid, ObstacleKind::Box, &node});
        obstacles_.add({node.solid, ObstacleKind::Box, &node});
        moved.push_back(&node);
    });
    if (changes.isRestructured || hasNewStart) connect();

    constexpr std::size_t maxRerouted = 1000;
    const bool isNewPicture =
        reach_ == 0 || (!held_ && moved.size() > 3 && 2 * moved.size() > game.loops.size());
    if (isNewPicture) reach_ = arrows_.size() < 6000 ? Router::longestReach : Router::shortestReach;
    Router router({obstacles_, nodes_.frames()}, bounds_, reach_);
    isNewPicture ? clearAllRoutes() : clearDisturbedRoutes(moved, router);
    const std::vector<Arrow*> routed = routeRemaining(router);
    if (isNewPicture && routed.size() <= maxRerouted) rerouteWorst(routed, obstacles_, router);
    for (Arrow* arrow : routed) remember(*arrow);
    effort_ = router.effort();
    reach_ = router.reach();
    for (const Arrow* arrow : arrows_) bounds_ |= arrow->bounds;
}

void DiagramGeometry::clearAllRoutes() {
    obstacles_ = {};
    nodes_.forEach([&](const DiagramNode& node) { obstacles_.add({node.solid, ObstacleKind::Box, &node}); });
    for (Arrow* arrow : arrows_) arrow->isRouted = arrow->route.inLanes = arrow->displaced = false;
}

void DiagramGeometry::renewArrows(DiagramNode& owner) {
    for (Arrow& arrow : owner.arrows) obstacles_.erase(arrow);
    std::multimap<std::string, std::vector<Arrow::FormerRoute>> formerRoutes;
    for (Arrow& arrow : owner.arrows) formerRoutes.emplace(arrow.target, std::move(arrow.formerRoutes));
    owner.arrows.clear();
    if (owner.place.isNote()) return;
    const std::vector<Transition>& transitions = ownerAt(nodes_.game(), owner.place).transitions;
    for (std::size_t i = 0; i < transitions.size(); ++i) {
        const Transition& transition = transitions[i];
        if (!takesTarget(transition.verb)) continue;
        Arrow& arrow = owner.arrows.emplace_back(Arrow{.verb = transition.verb,
                                                       .owner = &owner,
                                                       .transition = i,
                                                       .target = transition.to,
                                                       .labelAt = transition.labelAt});
        const auto [former, end] = formerRoutes.equal_range(transition.to);
        if (former != end) arrow.formerRoutes = std::move(formerRoutes.extract(former).mapped());
    }
}

void DiagramGeometry::connect() {
    const Game& game = nodes_.game();
    const LoopIndex loops(game);
    const auto start = loops.find(game.start);
    start_ = start ? nodes_.loops()[*start].get() : nullptr;
    // Loops hidden in one group often have the same arrow, which is then drawn once.
    std::set<std::tuple<const DiagramNode*, const DiagramNode*, Verb, std::vector<std::string>>> hiddenArrows;
    ArrowEnds allEnds;
    nodes_.forEach([&](DiagramNode& owner) {
        owner.arrowEnds = 0;
        for (Arrow& arrow : owner.arrows) {
            const Transition& transition = transitionAt(game, arrow.place());
            const auto target = loops.find(transition.to);
            const Loop* loop = target ? &game.loops[*target] : nullptr;
            const DiagramNode* to = target ? nodes_.loops()[*target].get() : nullptr;
            const bool isStub = loop && loop->asStubs && to->shownAs != owner.shownAs;
            Arrow::Ends ends{owner.shownAs, to && !isStub ? to->shownAs : nullptr, isStub ? to : nullptr};
            if (owner.edited || (to && to->edited) || ends.to != arrow.ends.to ||
                ends.stubTo != arrow.ends.stubTo) {
                ArrowLabel label = labelOf(transition, loop, isStub);
                if (label.full.lines != arrow.text.full.lines || label.target != arrow.text.target)
                    obstacles_.erase(arrow);
                arrow.text = std::move(label);
            }
            // A bend is meant for the ends that it was made between.
            const bool isRerouted = !owner.isShown() || (target && !nodes_.loops()[*target]->isShown());
            arrow.bend = isRerouted ? std::nullopt : transition.bend;
            if (!owner.isShown() &&
                (ends.from == ends.to ||
                 !hiddenArrows.emplace(ends.from, isStub ? to : ends.to, arrow.verb, arrow.text.full.lines)
                      .second)) {
                ends.from = nullptr;
            }
            allEnds.emplace_back(&arrow, ends);
        }
    });
    rankSiblings(allEnds);
    arrows_.clear();
    for (const auto& [arrow, ends] : allEnds) {
        if (ends != arrow->ends) obstacles_.erase(*arrow);
        arrow->ends = ends;
        if (!ends.from) continue;
        arrows_.push_back(arrow);
        for (const DiagramNode* end : {ends.from, ends.to}) {
            if (end) ++nodes_.find(end->place)->arrowEnds;
        }
    }
    assignTints(nodes_, arrows_);
}

void DiagramGeometry::clearDisturbedRoutes(const std::vector<const DiagramNode*>& moved, Router& router) {
    if (moved.empty()) return;
    Rect vacated;
    for (const DiagramNode* node : moved) vacated |= node->formerSolid.grown(4 * gridStep);
    // By address, as reading both ends of every arrow would take most of a move in a large game.
    std::vector<const DiagramNode*> shifted = moved;
    std::erase_if(shifted, [](const DiagramNode* node) { return !node->hasMoved(); });
    std::ranges::sort(shifted);
    for (Arrow* arrow : arrows_) {
        if (!arrow->isRouted) continue;
        if (std::ranges::binary_search(shifted, arrow->ends.from) ||
            std::ranges::binary_search(shifted, arrow->ends.to)) {
            if (!router.follow(*arrow)) obstacles_.erase(*arrow);
        } else if (arrow->displaced && arrow->bounds.overlaps(vacated)) {
            obstacles_.erase(*arrow);
        }
    }
    std::vector<Arrow*> hit;
    for (const DiagramNode* node : moved) {
        if (!node->isShown()) continue;
        obstacles_.forEach(node->solid.grown(2), [&](const Obstacle& obstacle) {
            if (obstacle.arrow) hit.push_back(obstacle.arrow);
        });
    }
    for (Arrow* arrow : hit) {
        obstacles_.erase(*arrow);
        arrow->displaced = true;
    }
}

/// Returns the arrows that got a new route, and not one that they had before.
std::vector<Arrow*> DiagramGeometry::routeRemaining(Router& router) {
    std::vector<std::pair<double, Arrow*>> waiting;
    for (Arrow* arrow : arrows_) {
        if (arrow->isRouted) continue;
        if (router.restore(*arrow)) {
            obstacles_.insert(*arrow);
        } else {
            waiting.emplace_back(routingOrderOf(*arrow), arrow);
        }
    }
    std::ranges::stable_sort(waiting, {}, [](const auto& entry) { return entry.first; });
    std::vector<Arrow*> routed;
    for (const auto& [order, arrow] : waiting) {
        router.route(*arrow);
        obstacles_.insert(*routed.emplace_back(arrow));
    }
    return routed;
}

/// A route from the middle of a drag is kept only until the next.
void DiagramGeometry::remember(Arrow& arrow) const {
    constexpr std::size_t maxFormerRoutes = 8;
    auto& routes = arrow.formerRoutes;
    if (!routes.empty() && routes.back().isProvisional) routes.pop_back();
    if (routes.size() == maxFormerRoutes) routes.erase(routes.begin());
    routes.push_back(
        {arrow.ends.from->rect, arrow.targetRect(), arrow.bend, arrow.labelAt, arrow.route, held_});
}

double DiagramGeometry::cost(double perCrossing) const {
    return totalCost(arrows_, obstacles_, perCrossing);
}

const Arrow* DiagramGeometry::arrowAt(const Place& place) const {
    const DiagramNode* owner = nodes_.find(place);
    if (!owner || !place.transition) return nullptr;
    const auto arrow = std::ranges::find(owner->arrows, *place.transition, &Arrow::transition);
    return arrow != owner->arrows.end() && arrow->ends.from ? &*arrow : nullptr;
}

Rect DiagramGeometry::rectOf(const Place& place) const {
    const DiagramNode* owner = nodes_.find(place);
    if (!owner) return {};
    if (const Arrow* arrow = arrowAt(place)) return arrow->route.label;
    if (!place.transition || !owner->isShown()) return owner->shownAs->rect;
    const auto tag = std::ranges::find(owner->shape.tags, *place.transition, &Tag::transition);
    const Rect rect = tag == owner->shape.tags.end() ? owner->shape.foldedRect : tag->rect;
    return rect.moved(owner->rect.corner());
}

}  // namespace loopgraph::geometry
