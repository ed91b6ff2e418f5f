#include "editor/tools/layout/block_graph.hpp"

#include <map>
#include <numeric>

namespace loopgraph::layout {
namespace {

struct LinkEnd {
    int block;
    Point port;
};

/// A group whose loops are still separate blocks. Its arrows are laid out as if they left one of those.
struct OpenGroup {
    const DiagramNode* node;
    int firstBlock;
    int lastBlock;
};

void addLink(BlockGraph& graph, std::map<std::pair<int, int>, int>& edgeBetween, const LayoutLink& link,
             LinkEnd from, LinkEnd to, bool isToLeaf) {
    constexpr std::size_t maxLabels = 6;
    const auto [known, isNew] =
        edgeBetween.try_emplace(std::minmax(from.block, to.block), graph.edges.size());
    if (isNew) {
        graph.edges.push_back({from.block, to.block, {}, {}, link.to, link.verb});
        for (const int block : {from.block, to.block}) graph.incident[block].push_back(known->second);
    }
    BlockGraph::Edge& edge = graph.edges[known->second];
    // Arrows to the side loops of one loop share a trunk.
    if (!isNew && link.verb == Verb::Push && edge.verb == Verb::Push && link.to != edge.target && isToLeaf)
        return;
    const bool isForward = edge.from == from.block;
    ++(isForward ? edge.forward : edge.backward);
    const double share = 1.0 / (edge.forward + edge.backward);
    edge.fromPort = edge.fromPort + ((isForward ? from : to).port - edge.fromPort) * share;
    edge.toPort = edge.toPort + ((isForward ? to : from).port - edge.toPort) * share;
    if (edge.labels.size() < maxLabels) edge.labels.push_back(link.label);
}

}  // namespace

BlockGraph::BlockGraph(const Blocks& blocks, const DiagramNode* container, const LinkGraph& links)
    : incident(blocks.size()), ownLabels(blocks.size()), visitOrder(blocks.size(), ~std::size_t{0}) {
    std::unordered_map<const DiagramNode*, LinkEnd> ends;
    std::map<Place, OpenGroup> openGroups;
    for (int i = 0; i < size(); ++i) {
        for (const auto& [node, rect] : blocks[i].members) {
            // A collapsed group is smaller than what it holds.
            ends[node] = {i, Rect::around({}, blocks[i].size).nearestTo(rect.centre())};
            visitOrder[i] = std::min(visitOrder[i], links.visitOrder(*node));
        }
        for (const DiagramNode* group = blocks[i].parent; group != container; group = group->parent) {
            OpenGroup& open = openGroups.try_emplace(group->place, OpenGroup{group, i, i}).first->second;
            if (visitOrder[i] < visitOrder[open.firstBlock]) open.firstBlock = i;
            if (visitOrder[i] > visitOrder[open.lastBlock]) open.lastBlock = i;
        }
    }

    std::map<std::pair<int, int>, int> edgeBetween;
    const auto add = [&](const LayoutLink& link, LinkEnd from) {
        const auto to = ends.find(link.to);
        if (to != ends.end() && to->second.block != from.block)
            addLink(*this, edgeBetween, link, from, to->second, links.onlyLinkOf(*link.to) != nullptr);
    };
    for (int i = 0; i < size(); ++i) {
        for (const Block::Member& member : blocks[i].members) {
            for (const LayoutLink& link : links.linksFrom(*member.node)) {
                if (!link.to && &member == &blocks[i].members.back()) ownLabels[i].push_back(link.label);
                add(link, ends.at(member.node));
            }
        }
    }
    for (const auto& [place, group] : openGroups) {
        for (const LayoutLink& link : links.linksFrom(*group.node)) {
            if (!link.to || link.to->liesIn(*group.node)) continue;
            const bool endsTheGame = link.to->kind == LoopKind::Ending || link.to->kind == LoopKind::GameOver;
            add(link, {endsTheGame ? group.lastBlock : group.firstBlock});
        }
    }
}

std::vector<int> BlockGraph::flowOrder(std::minstd_rand* random) const {
    // A depth-first walk would string a map out into one long path, so arrows that go both ways count as
    // leading away from the start. Some random orders follow the walk all the same: it can cross less.
    const bool followsBothWays = random && (*random)() % 3 == 0;
    std::vector<std::vector<int>> successors(size());
    for (const Edge& edge : edges) {
        const bool isOutward = visitOrder[edge.from] < visitOrder[edge.to];
        if (edge.backward == 0 || followsBothWays || isOutward) successors[edge.from].push_back(edge.to);
        if (edge.backward > 0 && (followsBothWays || !isOutward)) successors[edge.to].push_back(edge.from);
    }
    for (std::vector<int>& next : successors) {
        for (std::size_t i = 1; random && i < next.size(); ++i)
            std::swap(next[i], next[(*random)() % (i + 1)]);
    }

    std::vector<int> roots(size());
    std::iota(roots.begin(), roots.end(), 0);
    std::ranges::stable_sort(roots, {}, [&](int block) { return visitOrder[block]; });
    std::vector<int> order(size());
    std::vector<bool> isSeen(size());
    int unassigned = size();
    for (const int root : roots) {
        if (isSeen[root]) continue;
        isSeen[root] = true;
        for (std::vector<std::pair<int, std::size_t>> path{{root, 0}}; !path.empty();) {
            auto& [block, next] = path.back();
            if (next == successors[block].size()) {
                order[block] = --unassigned;
                path.pop_back();
            } else if (const int successor = successors[block][next++]; !isSeen[successor]) {
                isSeen[successor] = true;
                path.emplace_back(successor, 0);
            }
        }
    }
    order[roots.front()] = -1;
    return order;
}

}  // namespace loopgraph::layout
