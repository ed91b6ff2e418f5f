#include "editor/tools/layout/compaction.hpp"

#include <map>

namespace loopgraph::layout {
namespace {

/// The parts of one axis that must keep their length.
class UsedRanges {
public:
    void add(double low, double high) { ranges_.emplace_back(low, high); }

    /// For each coordinate at which a cut ends, how much has been cut up to there.
    std::map<double, double> cuts() {
        std::ranges::sort(ranges_);
        std::map<double, double> cuts{{-infinity, 0}};
        double end = ranges_.front().first;
        double total = 0;
        for (const auto& [low, high] : ranges_) {
            if (low > end) cuts[low] = total += snappedDown(low - end);
            end = std::max(end, high);
        }
        return cuts;
    }

private:
    std::vector<std::pair<double, double>> ranges_;
};

}  // namespace

Block compacted(Block block, const DiagramGeometry& picture) {
    UsedRanges xs;
    UsedRanges ys;
    const auto keep = [&](const Rect& rect) {
        xs.add(rect.left, rect.right);
        ys.add(rect.top, rect.bottom);
    };
    picture.nodes().forEach([&](const DiagramNode& node) {
        if (!node.isShown()) return;
        keep(node.solid.grown(20));
        if (!node.isFrame) return;
        keep(Rect::around(node.rect.corner(), {}).grown(framePadding));
        keep(Rect::around({node.rect.right, node.rect.bottom}, {}).grown(framePadding));
    });
    for (const Arrow* arrow : picture.arrows()) {
        keep(arrow->route.label.grown(15, 12));
        for (const Point corner : arrow->route.line) keep(Rect::around(corner, {}).grown(12));
    }
    const auto xCuts = xs.cuts();
    const auto yCuts = ys.cuts();
    for (Block::Member& member : block.members) {
        const Point centre = picture.nodes().find(member.node->place)->shownAs->rect.centre();
        member.rect = member.rect.moved({-std::prev(xCuts.upper_bound(centre.x))->second,
                                         -std::prev(yCuts.upper_bound(centre.y))->second});
    }
    return block;
}

}  // namespace loopgraph::layout
