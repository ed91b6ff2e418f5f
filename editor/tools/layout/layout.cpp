#include "editor/tools/layout/layout.hpp"

#include "core/model/game_index.hpp"
#include "editor/tools/geometry/obstacles.hpp"
#include "editor/tools/layout/arrange.hpp"

namespace loopgraph {
namespace {

using namespace layout;

constexpr double clearance = 40;

/// Finds free places among the nodes that stay where they are.
class Floor {
public:
    /// `stays` is asked about loops, notes and empty groups.
    template <class Stays>
    Floor(const Boxes& boxes, Stays&& stays) {
        boxes.forEach([&](const Node& node) {
            if (node.members == 0 && stays(node)) occupy(node, node.rect);
        });
    }

    void occupy(const Node& node, Rect rect) {
        boxes_.add({rect});
        rects_[&node] = rect;
        for (const Node* group = node.parent; group; group = group->parent) {
            const auto [known, isNew] = contents_.try_emplace(group);
            if (isNew) groups_.push_back(group);
            rects_[group] = rect = frameAround(group->face, known->second |= rect);
        }
        bounds_ |= rect;
    }

    std::optional<Rect> rectOf(const Node* node) const {
        const auto known = rects_.find(node);
        return known == rects_.end() ? std::nullopt : std::optional(known->second);
    }
    const Rect& bounds() const { return bounds_; }

    /// `mayEnter` says which frames are not in the way.
    template <class MayEnter>
    Point spotNear(Point wanted, Size size, double margin, MayEnter&& mayEnter) const {
        const auto blocker = [&](const Rect& rect) -> std::optional<Rect> {
            for (const Node* group : groups_) {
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
    Obstacles boxes_;
    std::unordered_map<const Node*, Rect> rects_;
    std::unordered_map<const Node*, Rect> contents_;
    std::vector<const Node*> groups_;
    Rect bounds_;
};

bool isPlaced(const Game& game, const Node& node) {
    return node.place.isNote() || ownerAt(game, node.place).position.has_value();
}

/// Some loops and empty groups as a game of their own, with the groups around them and the arrows among them.
struct Excerpt {
    Excerpt(const Game& whole, const Boxes& boxes, const std::vector<const Node*>& nodes) {
        game.start = whole.start;
        std::set<Place> places;
        for (const Node* node : nodes) {
            for (; node && places.insert(node->place).second; node = node->parent) continue;
        }
        const LoopIndex index(whole);
        const auto leadsOut = [&](const Transition& transition) {
            const auto target = index.find(transition.to);
            return target && takesTarget(transition.verb) && !places.contains(Place::loop(*target));
        };
        const auto add = [&](auto owner, auto& list, std::vector<const Node*>& originals,
                             const Place& place) {
            std::erase_if(owner.transitions, leadsOut);
            for (Transition& transition : owner.transitions) transition.bend.reset();
            list.append(std::move(owner));
            originals.push_back(boxes.find(place));
        };
        for (const Place& place : places) {
            place.isLoop() ? add(whole.loops[place.index], game.loops, loops, place)
                           : add(whole.groups[place.index], game.groups, groups, place);
        }
    }

    Game game;
    std::vector<const Node*> loops;
    std::vector<const Node*> groups;
};

/// Arranges the nodes among themselves, and sets them down as near to `wanted` as the others allow.
Game withBlock(const Game& game, const Graph& graph, const std::vector<const Node*>& nodes, Point wanted,
               const Floor& floor) {
    const Excerpt excerpt(game, graph.boxes(), nodes);
    const Graph part(excerpt.game);
    Piece block = arranged(part);
    const Boxes measured(part.placed(part.boxes().game(), block, {}));
    for (Piece::Member& member : block.members) {
        const Place& place = member.node->place;
        member.node = (place.isLoop() ? excerpt.loops : excerpt.groups)[place.index];
    }
    Rect bounds;
    measured.forEach([&](const Node& node) {
        const bool framesOthersToo = node.members > 0 && floor.rectOf(excerpt.groups[node.place.index]);
        if (!framesOthersToo) bounds |= node.rect;
    });
    const Point centre =
        floor.spotNear(wanted, bounds.grown(gridStep / 2).size(), clearance,
                       [&](const Node& group) { return std::ranges::count(excerpt.groups, &group) > 0; });
    return graph.placed(game, block, centre - snapped(bounds.centre()));
}

void straighten(Game& game, const Graph& graph, const std::vector<const Node*>& moved) {
    std::set<std::string_view> ids;
    for (const Node* node : moved) ids.insert(ownerAt(graph.boxes().game(), node->place).id);
    const auto straightenOwner = [&](Owner& owner) {
        for (Transition& transition : owner.transitions) {
            if (ids.contains(owner.id) || ids.contains(transition.to)) transition.bend.reset();
        }
    };
    forEachTransition(graph.boxes().game(), [&](const Place& place, const Transition& transition) {
        if (!transition.bend) return;
        place.kind == Place::Kind::Loop ? game.loops.update(place.index, straightenOwner)
                                        : game.groups.update(place.index, straightenOwner);
    });
}

/// Each note goes along with the loop that it lay nearest to, and keeps clear of all boxes.
void carryNotes(Game& game, const Graph& before, const std::set<Place>& chosen) {
    if (std::ranges::none_of(chosen, &Place::isNote)) return;
    const Graph after(game);
    Floor floor(after.boxes(),
                [&](const Node& node) { return !node.place.isNote() || !chosen.contains(node.place); });
    for (const auto& note : after.boxes().notes()) {
        if (!chosen.contains(note->place)) continue;
        std::pair<double, Point> nearest{infinity, {}};
        for (const auto& loop : before.boxes().loops()) {
            const double away = distance(loop->rect, note->rect);
            if (away >= nearest.first || !isPlaced(before.boxes().game(), *loop)) continue;
            nearest = {away, after.boxes().find(loop->place)->rect.centre() - loop->rect.centre()};
        }
        const Point spot = floor.spotNear(note->rect.centre() + nearest.second, note->rect.size(),
                                          clearance / 2, [](const Node&) { return false; });
        floor.occupy(*note, Rect::around(spot, note->rect.size()));
        game.notes.update(note->place.index, [&](Note& item) { item.position = spot; });
    }
}

/// Beside a placed loop that it is linked with; failing that in its group, or beneath everything.
Point wantedFor(const Node& node, const Graph& graph, const Floor& floor) {
    const std::optional<Rect> frame = floor.rectOf(node.parent);
    std::optional<Point> beside;
    const auto consider = [&](const Link& link) {
        const Node* other = link.from == &node ? link.to : link.to == &node ? link.from : nullptr;
        const auto rect = floor.rectOf(other);
        if (beside || !rect || (frame && !other->liesIn(*node.parent))) return;
        const double away = (rect->width() + node.rect.width()) / 2 + link.label.width + clearance;
        beside = rect->centre() + Point{link.to == &node ? away : -away, 0};
    };
    graph.boxes().forEach(
        [&](const Node& owner) { std::ranges::for_each(graph.linksFrom(owner), consider); });
    if (beside || frame) return beside ? *beside : frame->centre();
    return floor.bounds().isNull()
               ? Point{}
               : Point{floor.bounds().left + node.rect.width() / 2, floor.bounds().bottom};
}

}  // namespace

Game layOut(Game game) {
    std::set<Place> all;
    forEachOwner(game, [&](const Place& place, const Owner&) { all.insert(place); });
    for (std::size_t i = 0; i < game.notes.size(); ++i) all.insert(Place::note(i));
    return layOut(std::move(game), all);
}

Game layOut(Game game, const std::set<Place>& chosen) {
    const Graph graph(game);
    std::vector<const Node*> nodes;
    Rect former;
    std::size_t staying = 0;
    const Floor floor(graph.boxes(), [&](const Node& node) {
        const bool moves = node.isAmong(chosen);
        if (moves && !node.place.isNote()) nodes.push_back(&node);
        if (moves && !node.place.isNote() && isPlaced(game, node)) former |= node.rect;
        staying += !moves;
        return !moves && isPlaced(game, node);
    });
    // A whole game lies about the origin, so that laying it out twice changes nothing.
    if (!nodes.empty())
        game =
            withBlock(game, graph, nodes, former.isNull() || staying == 0 ? Point{} : former.centre(), floor);
    straighten(game, graph, nodes);
    carryNotes(game, graph, chosen);
    return game;
}

Game placeUnplaced(Game game) {
    constexpr std::size_t mostPlacedOneByOne = 12;
    const Graph graph(game);
    std::vector<const Node*> nodes;
    std::size_t placed = 0;
    Floor floor(graph.boxes(), [&](const Node& node) {
        if (!isPlaced(game, node)) nodes.push_back(&node);
        placed += isPlaced(game, node) && !node.place.isNote();
        return isPlaced(game, node);
    });
    if (nodes.size() > std::min(placed, mostPlacedOneByOne)) {
        return withBlock(game, graph, nodes, placed > 0 ? wantedFor(*nodes.front(), graph, floor) : Point{},
                         floor);
    }
    for (const Node* node : nodes) {
        // The frames that it is the first to bring about need room too.
        Rect rect = Rect::around({}, node->rect.size());
        for (const Node* group = node->parent; group && !floor.rectOf(group); group = group->parent)
            rect = frameAround(group->face, rect);
        const Point spot = floor.spotNear(wantedFor(*node, graph, floor), rect.size(), clearance,
                                          [&](const Node& group) { return node->liesIn(group); }) -
                           snapped(rect.centre());
        floor.occupy(*node, Rect::around(spot, node->rect.size()));
        game = graph.placed(std::move(game), pieceOf(*node), spot);
    }
    return game;
}

Point freeSpotNear(const Game& game, Point wanted) {
    constexpr Size newLoop{100, 40};
    const Boxes boxes(game);
    Obstacles solids;
    boxes.forEach([&](const Node& node) { solids.add({node.solid.grown(2 * gridStep)}); });
    const auto blocker = [&](const Rect& rect) {
        const Obstacle* solid = solids.find(rect, [](const Obstacle&) { return true; });
        return solid ? std::optional(solid->rect) : std::nullopt;
    };
    return nearestFree(wanted, newLoop, blocker, std::numeric_limits<std::size_t>::max())->centre();
}

}  // namespace loopgraph
