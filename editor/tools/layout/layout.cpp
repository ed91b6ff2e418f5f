#include "editor/tools/layout/layout.hpp"

#include "core/model/game_index.hpp"
#include "editor/tools/geometry/obstacle_index.hpp"
#include "editor/tools/layout/arrange.hpp"
#include "editor/tools/layout/positions.hpp"

namespace loopgraph {
namespace {

using namespace layout;

constexpr double clearance = 40;

/// The room taken by the nodes that stay where they are, and a search for room among them.
class Occupancy {
public:
    /// `isFixed` is asked about loops, notes and empty groups.
    template <class IsFixed>
    Occupancy(const NodeTree& boxes, IsFixed&& isFixed) {
        boxes.forEach([&](const DiagramNode& node) {
            if (node.members == 0 && isFixed(node)) occupy(node, node.rect);
        });
    }

    void occupy(const DiagramNode& node, Rect rect) {
        boxes_.add({rect});
        rects_[&node] = rect;
        for (const DiagramNode* group = node.parent; group; group = group->parent) {
            const auto [known, isNew] = contents_.try_emplace(group);
            if (isNew) groups_.push_back(group);
            rects_[group] = rect = frameAround(group->shape, known->second |= rect);
        }
        bounds_ |= rect;
    }

    std::optional<Rect> rectOf(const DiagramNode* node) const {
        const auto known = rects_.find(node);
        return known == rects_.end() ? std::nullopt : std::optional(known->second);
    }
    const Rect& bounds() const { return bounds_; }

    /// `mayEnter` says which frames are not in the way.
    template <class MayEnter>
    Point spotNear(Point wanted, Size size, double margin, MayEnter&& mayEnter) const {
        const auto blocker = [&](const Rect& rect) -> std::optional<Rect> {
            for (const DiagramNode* group : groups_) {
                const Rect frame = rects_.at(group).grown(margin);
                if (frame.overlaps(rect) && !mayEnter(*group)) return frame;
            }
            const Obstacle* box = boxes_.find(rect.grown(margin), [](const Obstacle&) { return true; });
            return box ? std::optional(box->rect.grown(margin)) : std::nullopt;
        };
        if (const auto spot = nearestFree(wanted, size, blocker, 3000)) return spot->centre();
        return {snapped(wanted.x), snappedUp(bounds_.bottom + margin + size.height / 2)};
    }

private:
    ObstacleIndex boxes_;
    std::unordered_map<const DiagramNode*, Rect> rects_;
    std::unordered_map<const DiagramNode*, Rect> contents_;
    std::vector<const DiagramNode*> groups_;
    Rect bounds_;
};

bool isPlaced(const Game& game, const DiagramNode& node) {
    return node.place.isNote() || ownerAt(game, node.place).position.has_value();
}

/// Some loops and empty groups as a game of their own, with the groups around them and the arrows among them.
struct Subgraph {
    Subgraph(const Game& whole, const NodeTree& boxes, const std::vector<const DiagramNode*>& nodes) {
        game.start = whole.start;
        game.storyboard = whole.storyboard;
        std::set<Place> places;
        for (const DiagramNode* node : nodes) {
            for (; node && places.insert(node->place).second; node = node->parent) continue;
        }
        const LoopIndex index(whole);
        const auto leavesSubgraph = [&](const Transition& transition) {
            const auto target = index.find(transition.to);
            return target && takesTarget(transition.verb) && !places.contains(Place::loop(*target));
        };
        const auto add = [&](auto owner, auto& list, std::vector<const DiagramNode*>& originals,
                             const Place& place) {
            std::erase_if(owner.transitions, leavesSubgraph);
            for (Transition& transition : owner.transitions) {
                transition.bend.reset();
                transition.labelAt.reset();
            }
            list.append(std::move(owner));
            originals.push_back(boxes.find(place));
        };
        for (const Place& place : places) {
            place.isLoop() ? add(whole.loops[place.index], game.loops, loops, place)
                           : add(whole.groups[place.index], game.groups, groups, place);
        }
    }

    Game game;
    std::vector<const DiagramNode*> loops;
    std::vector<const DiagramNode*> groups;
};

/// Arranges the nodes among themselves, and sets them down as near to `wanted` as the others allow.
Game withBlock(const Game& game, const LinkGraph& graph, const std::vector<const DiagramNode*>& nodes,
               Point wanted, const Occupancy& occupancy) {
    const Subgraph subgraph(game, graph.nodes(), nodes);
    const LinkGraph part(subgraph.game);
    Block block = arranged(part);
    const NodeTree measured(withBlockAt(subgraph.game, block, {}));
    for (Block::Member& member : block.members) {
        const Place& place = member.node->place;
        member.node = (place.isLoop() ? subgraph.loops : subgraph.groups)[place.index];
    }
    Rect bounds;
    measured.forEach([&](const DiagramNode& node) {
        const bool framesOthersToo = node.members > 0 && occupancy.rectOf(subgraph.groups[node.place.index]);
        if (!framesOthersToo && node.isShown()) bounds |= node.rect;
    });
    const Point centre = occupancy.spotNear(
        wanted, bounds.grown(gridStep / 2).size(), clearance,
        [&](const DiagramNode& group) { return std::ranges::count(subgraph.groups, &group) > 0; });
    return withBlockAt(game, block, centre - snapped(bounds.centre()));
}

void straighten(Game& game, const LinkGraph& graph, const std::vector<const DiagramNode*>& moved) {
    std::set<std::string_view> ids;
    for (const DiagramNode* node : moved) ids.insert(ownerAt(graph.nodes().game(), node->place).id);
    const auto straightenOwner = [&](Owner& owner) {
        for (Transition& transition : owner.transitions) {
            if (ids.contains(owner.id) || ids.contains(transition.to)) {
                transition.bend.reset();
                transition.labelAt.reset();
            }
        }
    };
    forEachTransition(graph.nodes().game(), [&](const Place& place, const Transition& transition) {
        if (!transition.bend && !transition.labelAt) return;
        place.kind == PlaceKind::Loop ? game.loops.update(place.index, straightenOwner)
                                      : game.groups.update(place.index, straightenOwner);
    });
}

/// Each note goes along with the loop that it lay nearest to, and keeps clear of all boxes.
void carryNotes(Game& game, const LinkGraph& before, const std::set<Place>& chosen) {
    if (std::ranges::none_of(chosen, &Place::isNote)) return;
    const LinkGraph after(game);
    Occupancy occupancy(after.nodes(), [&](const DiagramNode& node) {
        return !node.place.isNote() || !chosen.contains(node.place);
    });
    for (const auto& note : after.nodes().notes()) {
        if (!chosen.contains(note->place)) continue;
        std::pair<double, Point> nearest{infinity, {}};
        for (const auto& loop : before.nodes().loops()) {
            const double away = distance(loop->rect, note->rect);
            if (away >= nearest.first || !isPlaced(before.nodes().game(), *loop)) continue;
            nearest = {away, after.nodes().find(loop->place)->rect.centre() - loop->rect.centre()};
        }
        const Point spot = occupancy.spotNear(note->rect.centre() + nearest.second, note->rect.size(),
                                              clearance / 2, [](const DiagramNode&) { return false; });
        occupancy.occupy(*note, Rect::around(spot, note->rect.size()));
        setPosition(game, note->place, spot);
    }
}

/// Beside a placed loop that it is linked with; failing that in its group, or beneath everything.
Point wantedFor(const DiagramNode& node, const LinkGraph& graph, const Occupancy& occupancy) {
    const std::optional<Rect> frame = occupancy.rectOf(node.parent);
    std::optional<Point> beside;
    const auto consider = [&](const LayoutLink& link) {
        const DiagramNode* other = link.from == &node ? link.to : link.to == &node ? link.from : nullptr;
        const auto rect = occupancy.rectOf(other);
        if (beside || !rect || (frame && !other->liesIn(*node.parent))) return;
        const double away = (rect->width() + node.rect.width()) / 2 + link.label.width + clearance;
        beside = rect->centre() + Point{link.to == &node ? away : -away, 0};
    };
    graph.nodes().forEach(
        [&](const DiagramNode& owner) { std::ranges::for_each(graph.linksFrom(owner), consider); });
    if (beside || frame) return beside ? *beside : frame->centre();
    return occupancy.bounds().isNull()
               ? Point{}
               : Point{occupancy.bounds().left + node.rect.width() / 2, occupancy.bounds().bottom};
}

}  // namespace

Game layOut(Game game) {
    std::set<Place> all;
    forEachOwner(game, [&](const Place& place, const Owner&) { all.insert(place); });
    for (std::size_t i = 0; i < game.notes.size(); ++i) all.insert(Place::note(i));
    return layOut(std::move(game), all);
}

Game layOut(Game game, const std::set<Place>& chosen) {
    const LinkGraph graph(game);
    std::vector<const DiagramNode*> nodes;
    Rect former;
    std::size_t staying = 0;
    const Occupancy occupancy(graph.nodes(), [&](const DiagramNode& node) {
        const bool moves = node.isAmong(chosen);
        if (moves && !node.place.isNote()) nodes.push_back(&node);
        if (moves && !node.place.isNote() && isPlaced(game, node)) former |= node.rect;
        staying += !moves;
        return !moves && isPlaced(game, node);
    });
    // A whole game lies about the origin, so that laying it out twice changes nothing.
    if (!nodes.empty())
        game = withBlock(game, graph, nodes, former.isNull() || staying == 0 ? Point{} : former.centre(),
                         occupancy);
    straighten(game, graph, nodes);
    carryNotes(game, graph, chosen);
    return game;
}

Game placeUnplaced(Game game) {
    constexpr std::size_t maxPlacedOneByOne = 12;
    const LinkGraph graph(game);
    std::vector<const DiagramNode*> nodes;
    std::size_t placed = 0;
    Occupancy occupancy(graph.nodes(), [&](const DiagramNode& node) {
        if (!isPlaced(game, node)) nodes.push_back(&node);
        placed += isPlaced(game, node) && !node.place.isNote();
        return isPlaced(game, node);
    });
    if (nodes.size() > std::min(placed, maxPlacedOneByOne)) {
        return withBlock(game, graph, nodes,
                         placed > 0 ? wantedFor(*nodes.front(), graph, occupancy) : Point{}, occupancy);
    }
    for (const DiagramNode* node : nodes) {
        // A group that gets its first member needs room for its frame too.
        Rect rect = Rect::around({}, node->rect.size());
        for (const DiagramNode* group = node->parent; group && !occupancy.rectOf(group);
             group = group->parent)
            rect = frameAround(group->shape, rect);
        const Point spot = occupancy.spotNear(wantedFor(*node, graph, occupancy), rect.size(), clearance,
                                              [&](const DiagramNode& group) { return node->liesIn(group); }) -
                           snapped(rect.centre());
        occupancy.occupy(*node, Rect::around(spot, node->rect.size()));
        game = withBlockAt(std::move(game), blockOf(*node), spot);
    }
    return game;
}

Point freeSpotNear(const Game& game, Point wanted) {
    const Size newLoop = game.storyboard ? shapeOf(Loop(), true).size : Size{100, 40};
    const NodeTree boxes(game);
    ObstacleIndex solids;
    boxes.forEach([&](const DiagramNode& node) { solids.add({node.solid.grown(2 * gridStep)}); });
    const auto blocker = [&](const Rect& rect) {
        const Obstacle* solid = solids.find(rect, [](const Obstacle&) { return true; });
        return solid ? std::optional(solid->rect) : std::nullopt;
    };
    return nearestFree(wanted, newLoop, blocker, std::numeric_limits<std::size_t>::max())->centre();
}

}  // namespace loopgraph
