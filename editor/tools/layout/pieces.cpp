#include "editor/tools/layout/pieces.hpp"

#include "core/model/game_index.hpp"

namespace loopgraph::layout {

Piece pieceOf(const Node& node) {
    return {node.rect.size(), node.parent, {{&node, Rect::around({}, node.rect.size())}}};
}

Piece joined(const Pieces& pieces, std::span<const Point> centres, const Node* frame) {
    Piece whole{.parent = frame ? frame->parent : pieces.front().parent};
    Rect bounds;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for (const Piece::Member& member : pieces[i].members) {
            bounds |=
                whole.members.emplace_back(Piece::Member{member.node, member.rect.moved(centres[i])}).rect;
        }
    }
    if (frame) whole.members.push_back({frame, bounds = frameAround(frame->face, bounds)});
    const Point back = snapped(bounds.centre()) * -1;
    for (Piece::Member& member : whole.members) member.rect = member.rect.moved(back);
    bounds = bounds.moved(back);
    whole.size = {2 * std::max(-bounds.left, bounds.right), 2 * std::max(-bounds.top, bounds.bottom)};
    return whole;
}

Graph::Graph(Game game) {
    for (std::size_t i = 0; i < game.groups.size(); ++i) {
        game.groups.update(i, [](Group& group) { group.collapsed = false; });
    }
    boxes_.update(game, false);
    const LoopIndex loops(game);
    if (const auto start = loops.find(game.start)) start_ = boxes_.loops()[*start].get();
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        const auto target = loops.find(transition.to);
        if (!target || !takesTarget(transition.verb)) return;
        const Node* from = boxes_.find(place);
        links_[from].push_back({from, boxes_.loops()[*target].get(), plateFor(labelOf(transition, false))});
        ++linkCount_;
    });
}

std::span<const Link> Graph::linksFrom(const Node& node) const {
    const auto links = links_.find(&node);
    return links == links_.end() ? std::span<const Link>() : links->second;
}

Game Graph::placed(Game game, const Piece& piece, Point centre) const {
    for (const auto& [node, rect] : piece.members) {
        const auto place = [position = snapped(rect.centre() + centre)](Owner& owner) {
            owner.position = position;
        };
        if (node->place.isLoop()) {
            game.loops.update(node->place.index, place);
        } else if (node->members == 0) {
            game.groups.update(node->place.index, place);
        }
    }
    return game;
}

Network::Network(const Pieces& pieces, const Graph& graph)
    : successors_(pieces.size()), neighbours_(pieces.size()) {
    std::unordered_map<const Node*, std::size_t> pieceOfNode;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for (const Piece::Member& member : pieces[i].members) pieceOfNode[member.node] = i;
    }
    if (const auto start = pieceOfNode.find(graph.start()); start != pieceOfNode.end())
        start_ = start->second;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for (const Piece::Member& member : pieces[i].members) {
            for (const Link& link : graph.linksFrom(*member.node)) {
                const auto target = pieceOfNode.find(link.to);
                if (target == pieceOfNode.end() || target->second == i) continue;
                successors_[i].push_back(target->second);
                neighbours_[i].push_back(target->second);
                neighbours_[target->second].push_back(i);
            }
        }
    }
    for (auto& neighbours : neighbours_) {
        std::ranges::sort(neighbours);
        neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
    }
}

std::vector<std::size_t> Network::flowOrder() const {
    std::vector<std::size_t> order;
    std::vector<bool> seen(successors_.size());
    const auto walkFrom = [&](std::size_t root) {
        if (seen[root]) return;
        const std::size_t walked = order.size();
        std::vector<std::pair<std::size_t, std::size_t>> path{{root, 0}};
        for (seen[root] = true; !path.empty();) {
            auto& [piece, next] = path.back();
            if (next == successors_[piece].size()) {
                order.push_back(piece);
                path.pop_back();
            } else if (const std::size_t successor = successors_[piece][next++]; !seen[successor]) {
                seen[successor] = true;
                path.emplace_back(successor, 0);
            }
        }
        std::reverse(order.begin() + std::ptrdiff_t(walked), order.end());
    };
    walkFrom(start_);
    for (std::size_t i = 0; i < successors_.size(); ++i) walkFrom(i);
    return order;
}

}  // namespace loopgraph::layout
