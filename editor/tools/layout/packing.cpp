#include "editor/tools/layout/packing.hpp"

#include <map>
#include <numeric>

#include "editor/tools/layout/block_graph.hpp"

namespace loopgraph::layout {
namespace {

constexpr std::size_t shortestChain = 10;

/// A number of columns that fills a wide canvas well and, if it can, leaves every row full.
std::size_t columnsFor(const Blocks& blocks, Size gap) {
    Size pitch = gap;
    const double count = double(blocks.size());
    for (const Block& block : blocks) {
        pitch = {pitch.width + block.size.width / count, pitch.height + block.size.height / count};
    }
    // Less than the canvas's height, as titles and endings will lie above and below.
    const double ideal =
        std::sqrt(count * 1.3 * smallCanvas.width / smallCanvas.height * pitch.height / pitch.width);
    std::pair<double, std::size_t> best{infinity, 1};
    for (std::size_t columns = 1; columns <= blocks.size() && double(columns) < 2 * ideal + 1; ++columns) {
        const double ragged = blocks.size() % columns == 0 ? 0 : std::min(0.25, 2 / ideal);
        best = std::min(best, {std::abs(std::log(double(columns) / ideal)) + ragged, columns});
    }
    return best.second;
}

std::vector<double> middlesOf(const std::vector<double>& widths, double gap) {
    std::vector<double> middles;
    double edge = 0;
    for (const double width : widths) {
        middles.push_back(snappedUp(edge + width / 2));
        edge = middles.back() + width / 2 + gap;
    }
    return middles;
}

/// A table whose rows run to and fro, so that each block is next to the one before.
Block serpentine(const Blocks& blocks, Size gap, std::size_t columns) {
    const auto columnOf = [&](std::size_t i) {
        return i / columns % 2 == 0 ? i % columns : columns - 1 - i % columns;
    };
    std::vector<double> widths(columns);
    std::vector<double> heights((blocks.size() - 1) / columns + 1);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        widths[columnOf(i)] = std::max(widths[columnOf(i)], blocks[i].size.width);
        heights[i / columns] = std::max(heights[i / columns], blocks[i].size.height);
    }
    const auto xs = middlesOf(widths, gap.width);
    const auto ys = middlesOf(heights, gap.height);
    std::vector<Point> centres;
    for (std::size_t i = 0; i < blocks.size(); ++i) centres.push_back({xs[columnOf(i)], ys[i / columns]});
    return joined(blocks, centres, blocks.front().parent);
}

/// Room between columns for the label of nearly every step along a chain, and between rows for the others.
Size gapForChain(const Blocks& chain, const LinkGraph& links) {
    std::vector<double> steps{0};
    double others = 0;
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const DiagramNode* next = chain[(i + 1) % chain.size()].members.back().node;
        for (const LayoutLink& link : links.linksFrom(*chain[i].members.back().node)) {
            if (link.to == next) steps.push_back(link.label.width);
            if (link.to != next) others += link.label.height;
        }
    }
    std::ranges::sort(steps);
    return {snappedUp(std::max(50.0, steps[steps.size() * 9 / 10] + 18)),
            snappedUp(std::min(50 + 3 * others / double(chain.size()), 150.0))};
}

/// Paths through loops of one kind that cover all blocks, the longest first.
std::vector<std::vector<int>> longestPaths(const Blocks& blocks, const BlockGraph& graph) {
    const std::vector<int> flow = graph.flowOrder();
    std::vector<int> order(graph.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater<>{}, [&](int block) { return flow[block]; });
    std::vector<int> length(graph.size(), 1);
    std::vector<int> next(graph.size(), -1);
    const auto kindOf = [&](int block) { return blocks[block].members.back().node->kind; };
    for (const int block : order) {
        for (const int index : graph.incident[block]) {
            const BlockGraph::Edge& edge = graph.edges[index];
            const int other = edge.other(block);
            const bool leadsOn = flow[other] > flow[block] && (edge.from == block || edge.backward > 0);
            if (!leadsOn || graph.isHub(other) || kindOf(other) != kindOf(block) ||
                length[other] < length[block])
                continue;
            next[block] = other;
            length[block] = length[other] + 1;
        }
    }
    std::ranges::stable_sort(order, std::greater<>{}, [&](int block) { return length[block]; });
    std::vector<std::vector<int>> paths;
    std::vector<bool> isTaken(graph.size());
    for (const int first : order) {
        if (!isTaken[first]) paths.emplace_back();
        for (int block = first; block >= 0 && !isTaken[block]; block = next[block]) {
            isTaken[block] = true;
            paths.back().push_back(block);
        }
    }
    return paths;
}

/// A long path through a mesh is no chain: too many other arrows meet it.
bool isChain(const std::vector<int>& path, const BlockGraph& graph) {
    std::size_t ends = 0;
    for (const int block : path) {
        ends += std::ranges::count_if(graph.incident[block],
                                      [&](int edge) { return !graph.isHub(graph.edges[edge].other(block)); });
    }
    return path.size() >= shortestChain && double(ends) < 2.6 * double(path.size());
}

Blocks take(Blocks& blocks, const std::vector<int>& indices) {
    Blocks taken;
    for (const int index : indices) taken.push_back(std::exchange(blocks[index], {}));
    return taken;
}

Blocks withoutTaken(Blocks blocks) {
    std::erase_if(blocks, [](const Block& block) { return block.members.empty(); });
    return blocks;
}

}  // namespace

Blocks withChainsWrapped(Blocks blocks, const LinkGraph& links) {
    if (blocks.size() < shortestChain) return blocks;
    const BlockGraph graph(blocks, blocks.front().parent, links);
    for (const std::vector<int>& path : longestPaths(blocks, graph)) {
        if (!isChain(path, graph)) continue;
        const Blocks chain = take(blocks, path);
        const Size gap = gapForChain(chain, links);
        blocks[path.front()] = serpentine(chain, gap, columnsFor(chain, gap));
    }
    return withoutTaken(std::move(blocks));
}

Blocks withFansPacked(Blocks blocks, const LinkGraph& links) {
    constexpr std::size_t smallestFan = 16;
    constexpr std::size_t smallestFanOfPushes = 4;
    std::map<std::pair<Place, bool>, std::pair<std::vector<int>, Size>> fans;
    for (int i = 0; i < int(blocks.size()); ++i) {
        const DiagramNode* node = blocks[i].members.front().node;
        const LayoutLink* link = blocks[i].members.size() == 1 ? links.onlyLinkOf(*node) : nullptr;
        if (!link) continue;
        auto& [leaves, label] =
            fans[{link->otherEnd(node)->place, link->verb == Verb::Push && link->to == node}];
        leaves.push_back(i);
        label = {std::max(label.width, link->label.width), std::max(label.height, link->label.height)};
    }
    for (const auto& [key, fan] : fans) {
        const auto& [leaves, label] = fan;
        if (leaves.size() >= smallestFan) {
            const Blocks packed = take(blocks, leaves);
            const Size gap{70 + label.width, 50 + label.height};
            blocks[leaves.front()] = serpentine(packed, gap, columnsFor(packed, gap));
        } else if (key.second && leaves.size() >= smallestFanOfPushes) {
            // One column, with room for its trunk and labels beside it.
            Block column = serpentine(take(blocks, leaves), {0, gridStep}, 1);
            column.size.width += label.width + 4 * gridStep;
            blocks[leaves.front()] = std::move(column);
        }
    }
    return withoutTaken(std::move(blocks));
}

Block packedInRows(const Blocks& blocks, Size gap) {
    double area = 0;
    double widest = 0;
    for (const Block& block : blocks) {
        area += (block.size.width + gap.width) * (block.size.height + gap.height);
        widest = std::max(widest, block.size.width);
    }
    const double width = std::max(widest, std::sqrt(area * smallCanvas.width / smallCanvas.height));
    std::vector<Point> centres;
    Point corner;
    double bottom = 0;
    for (const Block& block : blocks) {
        if (corner.x > 0 && corner.x + block.size.width > width) corner = {0, bottom + gap.height};
        centres.push_back(
            {snappedUp(corner.x + block.size.width / 2), snappedUp(corner.y + block.size.height / 2)});
        corner.x = centres.back().x + block.size.width / 2 + gap.width;
        bottom = std::max(bottom, centres.back().y + block.size.height / 2);
    }
    return joined(blocks, centres, blocks.front().parent);
}

}  // namespace loopgraph::layout
