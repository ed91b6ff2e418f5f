#include "editor/tools/geometry/diagram_geometry.hpp"

#include <set>

#include "core/model/game_index.hpp"
#include "editor/tools/geometry/labels.hpp"
#include "editor/tools/geometry/untangle.hpp"

namespace loopgraph::scene {
namespace {

/// The more arrows there are, the shorter those that get a search of their own.
double reachFor(std::size_t arrows) {
    return std::clamp(60'000 / std::sqrt(double(arrows + 1)), 800.0, 4000.0);
}

using Wiring = std::vector<std::pair<Arrow*, Arrow::Ends>>;

void rankSiblings(Wiring& wiring) {
    using Key = std::tuple<const Node*, const Node*, std::size_t>;
    std::vector<Key> keys;
    for (std::size_t i = 0; i < wiring.size(); ++i) {
        const auto [low, high] = std::minmax(wiring[i].second.from, wiring[i].second.to, std::less<>{});
        if (low && low != high) keys.emplace_back(low, high, i);
    }
    std::ranges::sort(keys);
    for (auto first = keys.begin(); first != keys.end();) {
        const auto end = std::find_if(first, keys.end(), [&](const Key& key) {
            return std::get<0>(key) != std::get<0>(*first) || std::get<1>(key) != std::get<1>(*first);
        });
        for (auto key = first; key != end; ++key) {
            Arrow::Ends& ends = wiring[std::get<2>(*key)].second;
            ends.rank = int(key - first);
            ends.siblings = int(end - first);
        }
        first = end;
    }
}

void giveTints(const Boxes& boxes, const std::vector<Arrow*>& arrows) {
    std::vector<int> pushes(boxes.loops().size());
    for (const Arrow* arrow : arrows) {
        const Node* to = arrow->ends.to;
        if (arrow->verb == Verb::Push && to && to->place.isLoop()) ++pushes[to->place.index];
    }
    std::size_t next = 0;
    for (const auto& loop : boxes.loops()) loop->tint = pushes[loop->place.index] >= 3 ? next++ : 0;
}

/// How far a node went, if it kept its size.
std::optional<Point> shiftOf(const Node& node) {
    const Point shift = node.rect.corner() - node.formerRect.corner();
    return node.formerRect.moved(shift) == node.rect ? std::optional(shift) : std::nullopt;
}

/// Neighbours first, which have the best claim to a straight line, and loose ends last.
double turnOf(const Arrow& arrow) {
    if (!arrow.ends.to || arrow.ends.to == arrow.ends.from) return 250;
    const Size gap = gapBetween(arrow.ends.from->rect, arrow.ends.to->rect);
    const double turn = gap.width + gap.height + (gap.width > 0 && gap.height > 0 ? 150 : 0);
    return arrow.ends.rank < 2 ? turn : turn + 150;
}

}  // namespace

void DiagramGeometry::show(const Game& game) {
    update(game, false);
}

void DiagramGeometry::holdFrames(bool held) {
    if (std::exchange(held_, held) && !held) update(Game(boxes_.game()), true);
}

void DiagramGeometry::update(const Game& game, bool afresh) {
    const bool hasNewStart = game.start != boxes_.game().start;
    const Boxes::Changes changes = boxes_.update(game, held_);
    for (const auto& node : changes.removed) {
        obstacles_.remove({node->solid, Obstacle::Kind::Box, node.get()});
        for (Arrow& arrow : node->arrows) obstacles_.lift(arrow);
    }
    std::vector<const Node*> moved;
    bounds_ = {};
    boxes_.forEach([&](Node& node) {
        if (node.edited) renewArrows(node);
        if (node.isShown()) bounds_ |= node.rect;
        if (node.solid == node.formerSolid && !node.hasMoved()) return;
        obstacles_.remove({node.formerSolid, Obstacle::Kind::Box, &node});
        obstacles_.add({node.solid, Obstacle::Kind::Box, &node});
        moved.push_back(&node);
    });
    if (changes.rewired || hasNewStart) connect();

    afresh =
        !held_ && arrows_.size() <= mostArrowsOfASmallGame && (afresh || changes.rewired || !moved.empty());
    Router router({obstacles_, boxes_.frames()}, bounds_, reachFor(arrows_.size()));
    afresh ? liftAll() : liftDisturbed(moved, router);
    routeLifted(router);
    if (afresh && care_ == Care::Full) untangle(arrows_, obstacles_, router);
    effort_ = router.effort();
    for (const Arrow* arrow : arrows_) bounds_ |= arrow->bounds;
}

void DiagramGeometry::liftAll() {
    obstacles_ = {};
    boxes_.forEach([&](const Node& node) { obstacles_.add({node.solid, Obstacle::Kind::Box, &node}); });
    for (Arrow* arrow : arrows_) arrow->laid = arrow->course.inLanes = arrow->displaced = false;
}

void DiagramGeometry::renewArrows(Node& owner) {
    for (Arrow& arrow : owner.arrows) obstacles_.lift(arrow);
    owner.arrows.clear();
    if (owner.place.isNote()) return;
    const std::vector<Transition>& transitions = ownerAt(boxes_.game(), owner.place).transitions;
    for (std::size_t i = 0; i < transitions.size(); ++i) {
        if (!takesTarget(transitions[i].verb)) continue;
        owner.arrows.push_back({.verb = transitions[i].verb, .owner = &owner, .transition = i});
    }
}

void DiagramGeometry::connect() {
    const Game& game = boxes_.game();
    const LoopIndex loops(game);
    const auto start = loops.find(game.start);
    start_ = start ? boxes_.loops()[*start].get() : nullptr;
    // Loops hidden in one group often have the same arrow, which is then drawn once.
    std::set<std::tuple<const Node*, const Node*, Verb, std::vector<std::string>>> hiddenAlike;
    Wiring wiring;
    boxes_.forEach([&](Node& owner) {
        owner.arrowEnds = 0;
        for (Arrow& arrow : owner.arrows) {
            const Transition& transition = transitionAt(game, arrow.place());
            const auto target = loops.find(transition.to);
            Arrow::Ends ends{owner.shownAs, target ? boxes_.loops()[*target]->shownAs : nullptr};
            if (arrow.text.lines.empty() || !ends.to != !arrow.ends.to)
                arrow.text = labelOf(transition, !ends.to);
            // A bend is meant for the ends that it was made between.
            const bool isRerouted = !owner.isShown() || (target && !boxes_.loops()[*target]->isShown());
            arrow.bend = isRerouted ? std::nullopt : transition.bend;
            if (!owner.isShown() &&
                (ends.from == ends.to ||
                 !hiddenAlike.emplace(ends.from, ends.to, arrow.verb, arrow.text.lines).second)) {
                ends.from = nullptr;
            }
            wiring.emplace_back(&arrow, ends);
        }
    });
    rankSiblings(wiring);
    arrows_.clear();
    for (const auto& [arrow, ends] : wiring) {
        if (ends != arrow->ends) obstacles_.lift(*arrow);
        arrow->ends = ends;
        if (!ends.from) continue;
        arrows_.push_back(arrow);
        for (const Node* end : {ends.from, ends.to}) {
            if (end) ++boxes_.find(end->place)->arrowEnds;
        }
    }
    giveTints(boxes_, arrows_);
}

void DiagramGeometry::liftDisturbed(const std::vector<const Node*>& moved, Router& router) {
    if (moved.empty()) return;
    Rect vacated;
    for (const Node* node : moved) vacated |= node->formerSolid.grown(4 * gridStep);
    std::vector<Arrow*> carried;
    for (Arrow* arrow : arrows_) {
        const Node& from = *arrow->ends.from;
        const Node& to = arrow->ends.to ? *arrow->ends.to : from;
        if (!arrow->laid) continue;
        if (from.hasMoved() || to.hasMoved()) {
            if (router.follow(*arrow)) continue;
            obstacles_.lift(*arrow);
            if (shiftOf(from) && shiftOf(from) == shiftOf(to)) carried.push_back(arrow);
        } else if (arrow->displaced && arrow->bounds.overlaps(vacated)) {
            obstacles_.lift(*arrow);
        }
    }
    std::vector<Arrow*> hit;
    for (const Node* node : moved) {
        if (!node->isShown()) continue;
        obstacles_.forEach(node->solid.grown(2), [&](const Obstacle& obstacle) {
            if (obstacle.arrow) hit.push_back(obstacle.arrow);
        });
    }
    for (Arrow* arrow : hit) {
        obstacles_.lift(*arrow);
        arrow->displaced = true;
    }
    carryAlong(carried);
}

/// An arrow whose ends have moved together keeps its shape, unless that now meets something.
void DiagramGeometry::carryAlong(const std::vector<Arrow*>& arrows) {
    for (Arrow* arrow : arrows) {
        const Point shift = *shiftOf(*arrow->ends.from);
        for (Point& corner : arrow->course.line) corner = corner + shift;
        arrow->course.label = arrow->course.label.moved(shift);
        const Polyline& line = arrow->course.line;
        bool isClear = isClearForLabel(arrow->course.label, obstacles_);
        for (std::size_t i = 1; i < line.size() && isClear && !arrow->course.inLanes; ++i) {
            isClear = !obstacles_.find(Rect::between(line[i - 1], line[i]),
                                       [](const Obstacle& other) { return other.node != nullptr; });
        }
        if (isClear) obstacles_.lay(*arrow);
    }
}

void DiagramGeometry::routeLifted(Router& router) {
    std::vector<std::pair<double, Arrow*>> waiting;
    for (Arrow* arrow : arrows_) {
        if (!arrow->laid) waiting.emplace_back(turnOf(*arrow), arrow);
    }
    std::ranges::stable_sort(waiting, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [turn, arrow] : waiting) {
        router.route(*arrow);
        obstacles_.lay(*arrow);
    }
}

const Arrow* DiagramGeometry::arrowAt(const Place& place) const {
    const Node* owner = boxes_.find(place);
    if (!owner || !place.transition) return nullptr;
    const auto arrow = std::ranges::find(owner->arrows, *place.transition, &Arrow::transition);
    return arrow != owner->arrows.end() && arrow->ends.from ? &*arrow : nullptr;
}

Rect DiagramGeometry::rectOf(const Place& place) const {
    const Node* owner = boxes_.find(place);
    if (!owner) return {};
    if (const Arrow* arrow = arrowAt(place)) return arrow->course.label;
    if (!place.transition || !owner->isShown()) return owner->shownAs->rect;
    const auto tag = std::ranges::find(owner->face.tags, *place.transition, &Tag::transition);
    return tag == owner->face.tags.end() ? Rect{} : tag->rect.moved(owner->rect.corner());
}

}  // namespace loopgraph::scene
