#include <algorithm>
#include <numeric>

#include "editor/tools/geometry/node_tree.hpp"
#include "editor/tools/geometry/obstacle_index.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/tools/layout/positions.hpp"

namespace loopgraph {
namespace {

using namespace geometry;

/// What a label needs between two boxes.
constexpr Size labelRoom{160, 60};

/// A box along one axis.
struct GrowingSpan {
    double centre;
    double oldHalf;
    double newHalf;
};

/// How far each must move so that the gaps between them stay as wide as they were, up to `enough`. Their
/// order stays, and so do rows and columns.
std::vector<double> shiftsFor(const std::vector<GrowingSpan>& spans, double enough) {
    const auto oldEnd = [&](std::size_t i) { return spans[i].centre + spans[i].oldHalf; };
    std::vector<std::size_t> byCentre(spans.size());
    std::iota(byCentre.begin(), byCentre.end(), 0);
    std::vector<std::size_t> byEnd = byCentre;
    std::ranges::sort(byCentre, {}, [&](std::size_t i) { return spans[i].centre; });
    std::ranges::sort(byEnd, {}, oldEnd);

    // For the first so many spans by their ends: the farthest new end, and the most that an end has moved.
    std::vector<std::pair<double, double>> reach{{-infinity, -infinity}};
    std::vector<double> shifts(spans.size());
    double shift = 0;
    for (auto first = byCentre.begin(), last = first; first != byCentre.end(); first = last) {
        const double centre = spans[*first].centre;
        while (reach.size() <= byEnd.size() && oldEnd(byEnd[reach.size() - 1]) < centre) {
            const std::size_t i = byEnd[reach.size() - 1];
            const double end = spans[i].centre + shifts[i] + spans[i].newHalf;
            reach.emplace_back(std::max(reach.back().first, end),
                               std::max(reach.back().second, end - oldEnd(i)));
        }
        for (; last != byCentre.end() && spans[*last].centre == centre; ++last) {
            const GrowingSpan& span = spans[*last];
            const double oldStart = centre - span.oldHalf;
            const auto before =
                std::size_t(std::ranges::upper_bound(byEnd, oldStart, {}, oldEnd) - byEnd.begin());
            const auto [farthest, moved] = reach[before];
            const double start = std::min(farthest + enough, oldStart + moved);
            shift = std::max(shift, snappedUp(start + span.newHalf - centre));
        }
        std::for_each(first, last, [&](std::size_t i) { shifts[i] = shift; });
    }
    return shifts;
}

/// The most that the frames around two boxes take of the gap between them.
Size roomForFrames(const NodeTree& nodes) {
    Size most;
    for (const DiagramNode* frame : nodes.frames()) {
        Size room;
        for (const DiagramNode* around = frame; around; around = around->parent) {
            room.width += 2 * framePadding;
            room.height += 2 * framePadding + around->solid.bottom - around->rect.top;
        }
        most = {std::max(most.width, room.width), std::max(most.height, room.height)};
    }
    return most;
}

bool isAnyCrowded(const std::vector<std::pair<const DiagramNode*, Rect>>& boxes, Size frameRoom) {
    ObstacleIndex index;
    for (const auto& [node, old] : boxes) index.add({node->rect, ObstacleKind::Box, node});
    return std::ranges::any_of(boxes, [&](const auto& box) {
        const DiagramNode* node = box.first;
        const Rect near = node->rect.grown(labelRoom.width / 2, labelRoom.height / 2);
        return node->rect != box.second &&
               index.find(near.grown(frameRoom.width, frameRoom.height), [&](const Obstacle& other) {
                   return other.node != node &&
                          (other.node->parent != node->parent || other.rect.overlaps(near));
               });
    });
}

}  // namespace

Game withRoomMade(const Game& before, Game game) {
    const NodeTree former(before);
    const NodeTree nodes(game);
    std::vector<std::pair<const DiagramNode*, Rect>> boxes;
    std::vector<GrowingSpan> columns;
    std::vector<GrowingSpan> rows;
    nodes.forEach([&](const DiagramNode& node) {
        const DiagramNode* old = former.find(node.place);
        if (!old || node.members > 0 || !(node.place.isNote() || ownerAt(game, node.place).position)) return;
        boxes.emplace_back(&node, old->rect);
        columns.push_back({node.rect.centre().x, old->rect.width() / 2, node.rect.width() / 2});
        rows.push_back({node.rect.centre().y, old->rect.height() / 2, node.rect.height() / 2});
    });
    const Size frameRoom = roomForFrames(nodes);
    if (!isAnyCrowded(boxes, frameRoom)) return game;

    const std::vector<double> xs = shiftsFor(columns, labelRoom.width + frameRoom.width);
    const std::vector<double> ys = shiftsFor(rows, labelRoom.height + frameRoom.height);
    for (std::size_t i = 0; i < boxes.size(); ++i)
        layout::movePosition(game, boxes[i].first->place, {xs[i], ys[i]});
    return game;
}

}  // namespace loopgraph
