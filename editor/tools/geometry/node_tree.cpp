#include "editor/tools/geometry/node_tree.hpp"

#include <numeric>
#include <unordered_map>

#include "core/model/game_index.hpp"

namespace loopgraph::geometry {
namespace {

template <class T>
bool differsOnlyInPosition(T before, const T& now) {
    before.position = now.position;
    return before == now;
}

/// Puts `nodes` in the order of `now`. Returns the indices whose items are not the very ones of `before`.
template <class T>
std::vector<std::size_t> match(DiagramNodes& nodes, const SharedList<T>& before, const SharedList<T>& now,
                               NodeTree::NodeChanges& changes) {
    std::unordered_map<const T*, std::size_t> displaced;
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < std::max(before.size(), now.size()); ++i) {
        if (i < before.size() && i < now.size() && &before[i] == &now[i]) continue;
        if (i < before.size()) displaced.emplace(&before[i], i);
        if (i < now.size()) open.push_back(i);
    }
    if (open.empty() && displaced.empty()) return open;

    DiagramNodes old = std::exchange(nodes, DiagramNodes(now.size()));
    for (std::size_t i = 0; i < std::min(before.size(), now.size()); ++i) {
        if (&before[i] == &now[i]) nodes[i] = std::move(old[i]);
    }
    std::erase_if(open, [&](std::size_t i) {
        if (const auto same = displaced.find(&now[i]); same != displaced.end()) {
            nodes[i] = std::move(old[same->second]);
            changes.isRestructured = true;
        }
        return nodes[i] != nullptr;
    });
    // An edit in place leaves the order as it was, so the rest are matched in order.
    std::size_t next = 0;
    for (const std::size_t i : open) {
        while (next < old.size() && !old[next]) ++next;
        const bool isNew = next == old.size();
        nodes[i] = isNew ? std::make_unique<DiagramNode>() : std::move(old[next]);
        nodes[i]->edited = isNew || !differsOnlyInPosition(before[next], now[i]);
        changes.isRestructured |= nodes[i]->edited || next != i;
    }
    for (auto& node : old) {
        if (node) changes.removed.push_back(std::move(node));
    }
    changes.isRestructured |= !changes.removed.empty();
    return open;
}

template <class T, class... Style>
void placeBoxes(DiagramNodes& nodes, const SharedList<T>& items, const std::vector<std::size_t>& changed,
                Style... style) {
    for (const std::size_t i : changed) {
        DiagramNode& node = *nodes[i];
        if (node.edited) node.shape = shapeOf(items[i], style...);
        const std::optional<Point> centre = items[i].position;
        node.rect = node.extent = node.solid = Rect::around(centre.value_or(Point{}), node.shape.size);
        if (!node.isShown()) node.solid = {};
    }
}

}  // namespace

NodeTree::NodeChanges NodeTree::update(const Game& game, bool holdFrames) {
    forEach([](DiagramNode& node) {
        node.formerRect = node.rect;
        node.formerSolid = node.solid;
        node.edited = false;
    });
    NodeChanges changes;
    auto changedLoops = match(loops_, game_.loops, game.loops, changes);
    const auto changedNotes = match(notes_, game_.notes, game.notes, changes);
    match(groups_, game_.groups, game.groups, changes);
    if (game.storyboard != game_.storyboard) {
        changedLoops.resize(loops_.size());
        std::iota(changedLoops.begin(), changedLoops.end(), 0);
        for (const auto& loop : loops_) loop->edited = true;
        changes.isRestructured = true;
    }
    game_ = game;
    placeBoxes(loops_, game_.loops, changedLoops, game_.storyboard);
    placeBoxes(notes_, game_.notes, changedNotes);
    if (changes.isRestructured) nest();
    fitFrames(holdFrames);
    return changes;
}

void NodeTree::nest() {
    const GroupTree tree(game_);
    const auto putIn = [&](DiagramNode& node, std::optional<std::size_t> group) {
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
        groups_[i]->colour = game_.groups[i].frameColour;
        groups_[i]->members = 0;
        outsideIn_.push_back(groups_[i].get());
    }
    std::ranges::stable_sort(outsideIn_, {},
                             [&](const DiagramNode* group) { return tree.depth(group->place.index); });
    frames_.clear();
    for (DiagramNode* group : outsideIn_) {
        putIn(*group, tree.parent(group->place.index));
        if (group->isFrame && group->isShown()) frames_.push_back(group);
    }

    std::vector<std::size_t> hiddenLoops(groups_.size());
    for (std::size_t i = 0; i < loops_.size(); ++i) {
        DiagramNode& loop = *loops_[i];
        loop.place = Place::loop(i);
        loop.kind = game_.loops[i].kind;
        putIn(loop, tree.find(game_.loops[i].group));
        loop.solid = loop.isShown() ? loop.rect : Rect{};
        if (!loop.isShown()) ++hiddenLoops[loop.shownAs->place.index];
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        DiagramNode& group = *groups_[i];
        if (group.edited || !group.isFrame) group.shape = shapeOf(game_.groups[i], hiddenLoops[i]);
    }
    for (std::size_t i = 0; i < notes_.size(); ++i) notes_[i]->place = Place::note(i);
}

void NodeTree::fitFrames(bool held) {
    struct FrameContent {
        Rect bounds;
        bool allMoved = true;
    };
    std::vector<FrameContent> contents(groups_.size());
    const auto addToParent = [&](const DiagramNode& node) {
        if (!node.parent) return;
        FrameContent& content = contents[node.parent->place.index];
        content.bounds |= node.rect;
        content.allMoved &= node.hasMoved();
    };
    for (const auto& loop : loops_) addToParent(*loop);
    for (auto inner = outsideIn_.rbegin(); inner != outsideIn_.rend(); ++inner) {
        DiagramNode& group = **inner;
        const FrameContent& content = contents[group.place.index];
        if (group.members == 0) {
            const Point centre = game_.groups[group.place.index].position.value_or(Point{});
            group.extent =
                Rect::around(centre, frameAround(group.shape, Rect::at({}, emptyFrameContent)).size());
        } else if (!held || content.allMoved || group.edited) {
            group.extent = frameAround(group.shape, content.bounds);
        }
        group.rect =
            group.isFrame ? group.extent : Rect::around(snapped(group.extent.centre()), group.shape.size);
        group.solid = group.isFrame ? headerOf(group.shape, group.rect) : group.rect;
        if (group.isFrame) arrangeHeader(group.shape, group.rect.width());
        if (!group.isShown()) group.solid = {};
        addToParent(group);
    }
}

DiagramNode* NodeTree::find(const Place& place) const {
    if (place.kind == PlaceKind::Game || place.isRule()) return nullptr;
    const DiagramNodes& nodes = place.isNote() ? notes_ : place.kind == PlaceKind::Loop ? loops_ : groups_;
    return place.index < nodes.size() ? nodes[place.index].get() : nullptr;
}

}  // namespace loopgraph::geometry
