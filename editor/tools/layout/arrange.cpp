#include "editor/tools/layout/arrange.hpp"

#include <map>
#include <numeric>

#include "editor/tools/geometry/diagram_geometry.hpp"
#include "editor/tools/layout/compaction.hpp"
#include "editor/tools/layout/layered_graph.hpp"
#include "editor/tools/layout/packing.hpp"

namespace loopgraph::layout {
namespace {

// Costs are in units of length, as those of routes are.
constexpr double costOfACrossing = 1200;
constexpr double costOfABackwardArrow = 150;
/// Above so many arrows, layouts are compared by an estimate alone, as routing each would take too long.
constexpr std::size_t maxRoutedArrows = 400;

double weightOfSize(std::size_t arrows) {
    return 1300 * std::sqrt(double(arrows + 4)) + 120 * double(arrows);
}

/// What it costs to have to zoom out until the picture fits.
double costOfSize(Size size, std::size_t arrows, const Game& game) {
    // A storyboard lies above the preview and the dialogue, and its panels' small text allows no zooming out.
    const Size canvas = game.storyboard ? Size{1000, 450} : smallCanvas;
    const double harmlessZoomOut = game.storyboard ? 1 : 1.5;
    const double zoomOut = std::max(size.width / canvas.width, size.height / canvas.height);
    return weightOfSize(arrows) * std::log(std::max(zoomOut, harmlessZoomOut));
}

struct Arrangement {
    Block block;
    double flowCost;  ///< For reading in more than one direction.
    double cost;
};

struct LayoutStyle {
    bool wrapsChains;
    /// Whether the loops of a group share layers with those outside it, or the group is arranged by itself.
    bool mergesGroups;
};

/// Splits blocks into the sets that no arrow and no frame connects, the start's first.
std::vector<Blocks> connectedParts(Blocks blocks, const DiagramNode* container, const BlockGraph& graph) {
    std::vector<int> leaders(blocks.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](int block) {
        while (leaders[block] != block) block = leaders[block] = leaders[leaders[block]];
        return block;
    };
    const auto unite = [&](int a, int b) {
        const auto [first, second] = std::minmax({leaderOf(a), leaderOf(b)}, [&](int x, int y) {
            return graph.visitOrder[x] < graph.visitOrder[y];
        });
        leaders[second] = first;
    };
    for (const BlockGraph::Edge& edge : graph.edges) unite(edge.from, edge.to);
    std::unordered_map<const DiagramNode*, int> firstInGroup;
    for (int i = 0; i < graph.size(); ++i) {
        for (const DiagramNode* group = blocks[i].parent; group != container; group = group->parent)
            unite(i, firstInGroup.try_emplace(group, i).first->second);
    }
    std::map<std::pair<std::size_t, int>, Blocks> byLeader;
    for (int i = 0; i < graph.size(); ++i)
        byLeader[{graph.visitOrder[leaderOf(i)], leaderOf(i)}].push_back(std::move(blocks[i]));
    std::vector<Blocks> parts;
    for (auto& [leader, part] : byLeader) parts.push_back(std::move(part));
    return parts;
}

class Arranger {
public:
    Arranger(const LinkGraph& links, LayoutStyle style)
        : links_(links), style_(style), contents_(links.nodes().groups().size() + 1) {}

    /// Several arrangements of the whole game, the most promising first. None if the style makes no
    /// difference to this game.
    std::vector<Arrangement> arrangeGame() {
        const NodeTree& nodes = links_.nodes();
        nodes.forEach([&](const DiagramNode& node) {
            if (!node.place.isNote() && node.members == 0) contentsOf(node.parent).push_back(blockOf(node));
        });
        for (auto inner = nodes.frames().rbegin(); inner != nodes.frames().rend(); ++inner) {
            const DiagramNode& group = **inner;
            if (group.members > 0) addToParent(group, packed(&group));
        }
        Blocks blocks = packed(nullptr);
        if (style_.wrapsChains != hasWrappedAChain_ || style_.mergesGroups != hasMergedAGroup_) return {};
        return arrange(std::move(blocks), nullptr);
    }

private:
    Blocks& contentsOf(const DiagramNode* group) { return contents_[group ? group->place.index + 1 : 0]; }

    /// The contents of a group, with the chains and fans among its own loops made into blocks.
    Blocks packed(const DiagramNode* group) {
        Blocks own;
        Blocks nested;
        for (Block& block : contentsOf(group))
            (block.parent == group ? own : nested).push_back(std::move(block));
        const std::size_t count = own.size();
        if (style_.wrapsChains) own = withChainsWrapped(std::move(own), links_);
        hasWrappedAChain_ |= own.size() < count;
        own = withFansPacked(std::move(own), links_);
        std::ranges::move(nested, std::back_inserter(own));
        return own;
    }

    void addToParent(const DiagramNode& group, Blocks blocks) {
        Blocks& siblings = contentsOf(group.parent);
        if (style_.mergesGroups && blocks.size() > 1 && !links_.collapsedSize(group)) {
            hasMergedAGroup_ = true;
            std::ranges::move(blocks, std::back_inserter(siblings));
        } else {
            siblings.push_back(
                framed(std::move(arrange(std::move(blocks), &group).front().block), group, links_));
        }
    }

    std::vector<Arrangement> arrange(Blocks blocks, const DiagramNode* container) {
        const BlockGraph graph(blocks, container, links_);
        const std::vector<Blocks> parts = connectedParts(std::move(blocks), container, graph);
        std::vector<Arrangement> arrangements = inLayers(parts.front(), container);
        if (parts.size() == 1) return arrangements;
        Blocks all(1);
        for (const Blocks& part : std::span(parts).subspan(1))
            all.push_back(inLayers(part, container).front().block);
        for (Arrangement& arrangement : arrangements) {
            all.front() = std::move(arrangement.block);
            arrangement.block = packedInRows(all, {50, 50});
        }
        return arrangements;
    }

    /// Tries more flow orders and sweeps the smaller the game is, so that the time stays bounded.
    std::vector<LayeredGraph> bestLayerings(const Blocks& blocks, const DiagramNode* container,
                                            const BlockGraph& graph) const {
        const std::size_t arrows = links_.linkCount() + 1;
        const std::size_t attempts = std::clamp<std::size_t>(
            std::min(2 * graph.edges.size(),
                     2'000'000 / (arrows * std::min<std::size_t>(arrows, 900) + 20'000)),
            1, 24);
        std::minstd_rand random;
        std::vector<LayeredGraph> layerings;
        for (std::size_t i = 0; i < attempts; ++i) {
            layerings.push_back(
                assignLayers(blocks, container, graph, graph.flowOrder(i > 0 ? &random : nullptr)));
            reduceCrossings(layerings.back(), arrows < 5000 ? 20 : 4, random);
        }
        std::ranges::stable_sort(layerings, {}, [](const LayeredGraph& layered) {
            return costOfACrossing * double(layered.crossings) +
                   costOfABackwardArrow * layered.backwardArrows +
                   30 * double(layered.vertices.size() + 4 * layered.layers.size());
        });
        layerings.resize(std::min<std::size_t>(attempts, arrows <= maxRoutedArrows ? 4 : 1));
        for (LayeredGraph& layered : layerings) {
            if (arrows <= maxRoutedArrows)
                annealCrossings(layered, int(std::min<std::size_t>(600, 150'000 / layered.vertices.size())),
                                random);
        }
        return layerings;
    }

    std::vector<Arrangement> inLayers(const Blocks& blocks, const DiagramNode* container) const {
        const BlockGraph graph(blocks, container, links_);
        std::vector<Arrangement> arrangements;
        for (const LayeredGraph& layered : bestLayerings(blocks, container, graph)) {
            for (const FlowDirection direction : {FlowDirection::Right, FlowDirection::Down}) {
                for (const Placement& placement : assignCoordinates(layered, blocks, direction)) {
                    Block block = joined(blocks, placement.centres, container);
                    const std::size_t arrows = std::max(graph.edges.size(), block.members.size());
                    const double flowCost = costOfABackwardArrow * layered.backwardArrows +
                                            (placement.isWrapped ? weightOfSize(arrows) / 4 : 0);
                    const double cost = costOfACrossing * double(layered.crossings) + placement.arrowLength +
                                        flowCost + costOfSize(block.size, arrows, links_.original());
                    arrangements.push_back({std::move(block), flowCost, cost});
                }
            }
        }
        std::ranges::stable_sort(arrangements, {}, &Arrangement::cost);
        return arrangements;
    }

    const LinkGraph& links_;
    LayoutStyle style_;
    std::vector<Blocks> contents_;
    bool hasWrappedAChain_ = false;
    bool hasMergedAGroup_ = false;
};

/// Routes the arrows of the most promising arrangements of each style, for as long as the budget lasts.
Block bestWhenRouted(const std::vector<std::vector<Arrangement>>& byStyle, const LinkGraph& links) {
    const std::size_t maxEffort = std::min<std::size_t>(1'500'000, 100'000 + 12'000 * links.linkCount());
    Game game = links.original();
    game.notes = {};
    std::optional<Arrangement> best;
    std::size_t effort = 0;
    // Returns the same arrangement, compacted.
    const auto judge = [&](Arrangement candidate) {
        DiagramGeometry picture;
        picture.show(withBlockAt(game, candidate.block, {}));
        effort += picture.effort();
        candidate.cost = picture.cost(costOfACrossing) + candidate.flowCost +
                         costOfSize(picture.bounds().size(), picture.arrows().size(), game);
        for (const Arrow* arrow : picture.arrows()) {
            if (arrow->leadsToSideLoop())
                candidate.cost += distance(arrow->ends.from->rect, arrow->ends.to->rect);
        }
        if (!best || candidate.cost < best->cost) best = candidate;
        candidate.block = compacted(std::move(candidate.block), picture);
        return candidate;
    };
    for (std::size_t rank = 0; rank < 8 && effort < maxEffort; ++rank) {
        for (const std::vector<Arrangement>& arrangements : byStyle) {
            if (rank >= arrangements.size()) continue;
            Arrangement tighter = judge(arrangements[rank]);
            if (tighter.cost < 1.15 * best->cost && effort < 2 * maxEffort) judge(std::move(tighter));
        }
    }
    return std::move(best->block);
}

}  // namespace

Block arranged(const LinkGraph& links) {
    const bool isSmall =
        links.linkCount() <= maxRoutedArrows && links.nodes().loops().size() <= maxRoutedArrows;
    std::vector<std::vector<Arrangement>> byStyle;
    for (const LayoutStyle style : {LayoutStyle{true, false}, {false, false}, {true, true}, {false, true}}) {
        byStyle.push_back(Arranger(links, style).arrangeGame());
        if (!isSmall && !byStyle.back().empty()) return std::move(byStyle.back().front().block);
    }
    return bestWhenRouted(byStyle, links);
}

}  // namespace loopgraph::layout
