#include "editor/tools/geometry/boxes.hpp"

#include <unordered_map>

#include "core/model/game_index.hpp"

namespace loopgraph::scene {
namespace {

template <class T>
bool differsOnlyInPosition(T before, const T& now) {
    before.position = now.position;
    return before == now;
}

/// Puts `nodes` in the order of `now`. Returns the indices whose items are not the very ones of `before`.
template <class T>
std::vector<std::size_t> match(Nodes& nodes, const SharedList<T>& before, const SharedList<T>& now,
                               Boxes::Changes& changes) {
    std::unordered_map<const T*, std::size_t> displaced;
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < std::max(before.size(), now.size()); ++i) {
        if (i < before.size() && i < now.size() && &before[i] == &now[i]) continue;
        if (i < before.size()) displaced.emplace(&before[i], i);
        if (i < now.size()) open.push_back(i);
    }
    if (open.empty() && displaced.empty()) return open;

    Nodes old = std::exchange(nodes, Nodes(now.size()));
    for (std::size_t i = 0; i < std::min(before.size(), now.size()); ++i) {
        if (&before[i] == &now[i]) nodes[i] = std::move(old[i]);
    }
    std::erase_if(open, [&](std::size_t i) {
        if (const auto same = displaced.find(&now[i]); same != displaced.end()) {
            nodes[i] = std::move(old[same->second]);
            changes.rewired = true;
        }
        return nodes[i] != nullptr;
    });
    // An edit in place leaves the order as it was, so the rest pair off in order.
    std::size_t next = 0;
    for (const std::size_t i : open) {
        while (next < old.size() && !old[next]) ++next;
        const bool isNew = next == old.size();
        nodes[i] = isNew ? std::make_unique<Node>() : std::move(old[next]);
        nodes[i]->edited = isNew || !differsOnlyInPosition(before[next], now[i]);
        changes.rewired |= nodes[i]->edited || next != i;
    }
    for (auto& node : old) {
        if (node) changes.removed.push_back(std::move(node));
    }
    changes.rewired |= !changes.removed.empty();
    return open;
}

template <class T>
void placeBoxes(Nodes& nodes, const SharedList<T>& items, const std::vector<std::size_t>& changed) {
    for (const std::size_t i : changed) {
        Node& node = *nodes[i];
        if (node.edited) node.face = faceOf(items[i]);
        const std::optional<Point> centre = items[i].position;
        node.rect = node.extent = node.solid = Rect::around(centre.value_or(Point{}), node.face.size);
        if (!node.isShown()) node.solid = {};
    }
}

}  // namespace

Boxes::Changes Boxes::update(const Game& game, bool holdFrames) {
    forEach([](Node& node) {
        node.formerRect = node.rect;
        node.formerSolid = node.solid;
        node.edited = false;
    });
    Changes changes;
    const auto changedLoops = match(loops_, game_.loops, game.loops, changes);
    const auto changedNotes = match(notes_, game_.notes, game.notes, changes);
    match(groups_, game_.groups, game.groups, changes);
    game_ = game;
    placeBoxes(loops_, game_.loops, changedLoops);
    placeBoxes(notes_, game_.notes, changedNotes);
    if (changes.rewired) nest();
    fitFrames(holdFrames);
    return changes;
}

void Boxes::nest() {
    const GroupTree tree(game_);
    const auto putIn = [&](Node& node, std::optional<std::size_t> group) {
        node.parent = group ? groups_[*group].get() : nullptr;
        node.depth = group ? tree.depth(*group) : 0;
        node.shownAs =
            !group || (node.parent->isShown() && node.parent->isFrame) ? &node : node.parent->shownAs;
        if (group) ++node.parent->members;
    };
    outsideIn_.clear();
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        groups_[i]->place = Place::group(i);
        groups_[i]->isFrame = !game_.groups[i].collapsed;
        groups_[i]->members = 0;
        outsideIn_.push_back(groups_[i].get());
    }
    std::ranges::stable_sort(outsideIn_, {},
                             [&](const Node* group) { return tree.depth(group->place.index); });
    frames_.clear();
    for (Node* group : outsideIn_) {
        putIn(*group, tree.parent(group->place.index));
        if (group->isFrame && group->isShown()) frames_.push_back(group);
    }

    std::vector<std::size_t> hiddenLoops(groups_.size());
    for (std::size_t i = 0; i < loops_.size(); ++i) {
        Node& loop = *loops_[i];
        loop.place = Place::loop(i);
        loop.kind = game_.loops[i].kind;
        putIn(loop, tree.find(game_.loops[i].group));
        loop.solid = loop.isShown() ? loop.rect : Rect{};
        if (!loop.isShown()) ++hiddenLoops[loop.shownAs->place.index];
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        Node& group = *groups_[i];
        if (group.edited || !group.isFrame) group.face = faceOf(game_.groups[i], hiddenLoops[i]);
    }
    for (std::size_t i = 0; i < notes_.size(); ++i) notes_[i]->place = Place::note(i);
}

void Boxes::fitFrames(bool held) {
    struct Content {
        Rect bounds;
        bool allMoved = true;
    };
    std::vector<Content> contents(groups_.size());
    const auto addToParent = [&](const Node& node) {
        if (!node.parent) return;
        Content& content = contents[node.parent->place.index];
        content.bounds |= node.extent;
        content.allMoved &= node.hasMoved();
    };
    for (const auto& loop : loops_) addToParent(*loop);
    for (auto inner = outsideIn_.rbegin(); inner != outsideIn_.rend(); ++inner) {
        Node& group = **inner;
        const Content& content = contents[group.place.index];
        if (group.members == 0) {
            const Point centre = game_.groups[group.place.index].position.value_or(Point{});
            group.extent =
                Rect::around(centre, frameAround(group.face, Rect::at({}, emptyFrameContent)).size());
        } else if (!held || content.allMoved || group.edited) {
            group.extent = frameAround(group.face, content.bounds);
        }
        group.rect =
            group.isFrame ? group.extent : Rect::around(snapped(group.extent.centre()), group.face.size);
        group.solid = group.isFrame ? headerOf(group.face, group.rect) : group.rect;
        if (group.isFrame) arrangeHeader(group.face, group.rect.width());
        if (!group.isShown()) group.solid = {};
        addToParent(group);
    }
}

Node* Boxes::find(const Place& place) const {
    if (place.kind == Place::Kind::Game) return nullptr;
    const Nodes& nodes = place.isNote() ? notes_ : place.kind == Place::Kind::Loop ? loops_ : groups_;
    return place.index < nodes.size() ? nodes[place.index].get() : nullptr;
}

}  // namespace loopgraph::scene
