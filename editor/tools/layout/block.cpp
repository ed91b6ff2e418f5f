#include "editor/tools/layout/block.hpp"

#include <map>

#include "editor/tools/layout/positions.hpp"

namespace loopgraph::layout {
namespace {

Block centred(Block block, Rect bounds) {
    const Point shift = snapped(bounds.centre()) * -1;
    for (Block::Member& member : block.members) member.rect = member.rect.moved(shift);
    bounds = bounds.moved(shift);
    block.size = {2 * std::max(-bounds.left, bounds.right), 2 * std::max(-bounds.top, bounds.bottom)};
    return block;
}

}  // namespace

Block blockOf(const DiagramNode& node) {
    return {node.rect.size(), node.parent, {{&node, Rect::around({}, node.rect.size())}}};
}

Block joined(const Blocks& blocks, std::span<const Point> centres, const DiagramNode* container) {
    Block whole{.parent = container};
    Rect bounds;
    // The deepest groups come first, so that each frame is complete before the one around it.
    std::map<std::pair<std::size_t, Place>, std::pair<const DiagramNode*, Rect>, std::greater<>> groups;
    const auto addTo = [&](const DiagramNode* group, const Rect& rect) {
        bounds |= rect;
        if (group == container) return;
        auto& entry = groups[{group->depth, group->place}];
        entry = {group, entry.second | rect};
    };
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (const auto& [node, rect] : blocks[i].members)
            whole.members.push_back({node, rect.moved(centres[i])});
        addTo(blocks[i].parent, Rect::around(centres[i], blocks[i].size));
    }
    for (const auto& [key, entry] : groups) {
        whole.members.push_back({entry.first, frameAround(entry.first->shape, entry.second)});
        addTo(entry.first->parent, whole.members.back().rect);
    }
    return centred(std::move(whole), bounds);
}

Block framed(Block contents, const DiagramNode& group, const LinkGraph& graph) {
    const Rect frame = frameAround(group.shape, Rect::around({}, contents.size));
    const auto collapsed = graph.collapsedSize(group);
    contents.members.push_back({&group, frame});
    contents.parent = group.parent;
    return centred(std::move(contents),
                   collapsed ? Rect::around(frame.centre(), *collapsed).grown(gridStep) : frame);
}

Game withBlockAt(Game game, const Block& block, Point centre) {
    for (const auto& [node, rect] : block.members) {
        if (node->members == 0) setPosition(game, node->place, snapped(rect.centre() + centre));
    }
    return game;
}

}  // namespace loopgraph::layout
