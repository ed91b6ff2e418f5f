#include "editor/tools/layout/link_graph.hpp"

#include "core/model/game_index.hpp"

namespace loopgraph::layout {
namespace {

constexpr std::size_t unvisited = ~std::size_t{0};

std::vector<std::size_t> breadthFirstOrder(const Game& game, const LoopIndex& loops, const NodeTree& nodes) {
    std::vector<std::size_t> order(game.loops.size(), unvisited);
    std::vector<bool> isGroupVisited(game.groups.size());
    std::vector<std::size_t> queue;
    const auto visit = [&](std::optional<std::size_t> loop) {
        if (!loop || order[*loop] != unvisited) return;
        order[*loop] = queue.size();
        queue.push_back(*loop);
    };
    visit(loops.find(game.start));
    for (std::size_t next = 0, root = 0; next < game.loops.size(); ++next) {
        while (next == queue.size()) visit(root++);
        for (const DiagramNode* owner = nodes.loops()[queue[next]].get(); owner; owner = owner->parent) {
            if (owner->place.isGroup() && isGroupVisited[owner->place.index]) break;
            if (owner->place.isGroup()) isGroupVisited[owner->place.index] = true;
            for (const Transition& transition : ownerAt(game, owner->place).transitions)
                visit(loops.find(transition.to));
        }
    }
    return order;
}

}  // namespace

LinkGraph::LinkGraph(Game game) : original_(game), collapsed_(game.groups.size()) {
    nodes_.update(game, false);
    for (std::size_t i = 0; i < game.groups.size(); ++i) {
        if (!game.groups[i].collapsed) continue;
        collapsed_[i] = nodes_.groups()[i]->rect.size();
        game.groups.update(i, [](Group& group) { group.collapsed = false; });
    }
    nodes_.update(game, false);
    const LoopIndex loops(game);
    visitOrder_ = breadthFirstOrder(game, loops, nodes_);
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        if (!takesTarget(transition.verb)) return;
        const auto target = loops.find(transition.to);
        const Loop* loop = target ? &game.loops[*target] : nullptr;
        const DiagramNode* from = nodes_.find(place);
        const DiagramNode* to = loop && !loop->asStubs ? nodes_.loops()[*target].get() : nullptr;
        links_[from].push_back({from, to == from ? nullptr : to,
                                labelOf(transition, loop, loop && loop->asStubs).size, transition.verb});
        ++linkCount_;
    });
    nodes_.forEach([&](const DiagramNode& node) {
        for (const LayoutLink& link : linksFrom(node)) {
            for (const DiagramNode* end : {link.from, link.to}) {
                if (!link.to) continue;
                const LayoutLink*& only = onlyLinks_.try_emplace(end, &link).first->second;
                if (only && only->otherEnd(end) != link.otherEnd(end)) only = nullptr;
            }
        }
    });
}

const LayoutLink* LinkGraph::onlyLinkOf(const DiagramNode& node) const {
    const auto only = onlyLinks_.find(&node);
    return only == onlyLinks_.end() ? nullptr : only->second;
}

std::span<const LayoutLink> LinkGraph::linksFrom(const DiagramNode& node) const {
    const auto links = links_.find(&node);
    return links == links_.end() ? std::span<const LayoutLink>() : links->second;
}

std::size_t LinkGraph::visitOrder(const DiagramNode& node) const {
    return node.place.isLoop() ? visitOrder_[node.place.index] : unvisited;
}

}  // namespace loopgraph::layout
