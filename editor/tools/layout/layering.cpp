#include <map>
#include <numeric>

#include "editor/tools/layout/layered_graph.hpp"
#include "editor/tools/layout/network_simplex.hpp"

namespace loopgraph::layout {
namespace {

class LayerBuilder {
public:
    LayerBuilder(const Blocks& blocks, const DiagramNode* container, const BlockGraph& graph)
        : blocks_(blocks), container_(container), graph_(graph) {}

    LayeredGraph build(const std::vector<int>& flowOrder) {
        for (const Block& block : blocks_) clusterOfBlock_.push_back(clusterFor(block.parent, block.size));
        const std::vector<int> ranks = rankBlocks(flowOrder);
        for (int i = 0; i < graph_.size(); ++i) addVertex(Role::Block, 2 * ranks[i], clusterOfBlock_[i]);
        for (int i = 0; i < graph_.size(); ++i) {
            if (graph_.ownLabels[i].empty()) continue;
            const int label = addVertex(Role::Label, 2 * ranks[i] + 1, clusterOfBlock_[i]);
            result_.vertices[label].labels = graph_.ownLabels[i];
            connect({i}, {label}, 1);
        }
        addEdges();
        for (int i = 0; i < int(result_.clusters.size()); ++i) addBorders(i);
        return std::move(result_);
    }

private:
    using Role = LayeredGraph::Role;
    struct SegmentEnd {
        int vertex;
        Point port;
    };

    /// The margins are measured around the largest block, as a frame around more needs no wider ones.
    int clusterFor(const DiagramNode* group, Size content) {
        if (group == container_) return -1;
        const int parent = clusterFor(group->parent, content);
        const auto [known, isNew] = clusterOfGroup_.try_emplace(group, result_.clusters.size());
        const Rect frame = frameAround(group->shape, Rect::at({}, content));
        const Rect margins{frame.left, frame.top, frame.right - content.width, frame.bottom - content.height};
        if (isNew) result_.clusters.push_back({parent, margins, std::numeric_limits<int>::max(), -1});
        Rect& least = result_.clusters[known->second].margins;
        if (margins.width() + margins.height() < least.width() + least.height()) least = margins;
        return known->second;
    }

    /// An inner cluster has a higher index than those around it.
    int commonCluster(int a, int b) const {
        while (a != b) {
            int& inner = a > b ? a : b;
            inner = result_.clusters[inner].parent;
        }
        return a;
    }

    std::vector<int> rankBlocks(const std::vector<int>& flowOrder) {
        std::vector<int> sources(graph_.size());
        for (const BlockGraph::Edge& edge : graph_.edges) sources[edge.to] += edge.backward == 0;
        std::vector<Separation> separations;
        for (const BlockGraph::Edge& edge : graph_.edges) {
            const bool isReversed = flowOrder[edge.from] > flowOrder[edge.to];
            if (edge.backward == 0) result_.backwardArrows += isReversed;
            // Arrows that share a trunk cost little when they are long.
            const bool mayShareTrunk = edge.backward == 0 && sources[edge.to] >= 4;
            const int weight = mayShareTrunk ? 1 : isReversed && edge.backward == 0 ? 3 : 6;
            separations.push_back(
                {isReversed ? edge.to : edge.from, isReversed ? edge.from : edge.to, 1, weight});
        }
        // Two more variables for each cluster enclose its blocks, and pull them together.
        const auto boundOf = [&](int cluster) { return graph_.size() + 2 * cluster; };
        for (int i = 0; i < int(result_.clusters.size()); ++i)
            separations.push_back({boundOf(i), boundOf(i) + 1, 0, 3});
        for (int i = 0; i < graph_.size(); ++i) {
            for (int cluster = clusterOfBlock_[i]; cluster >= 0; cluster = result_.clusters[cluster].parent) {
                separations.push_back({boundOf(cluster), i, 0, 0});
                separations.push_back({i, boundOf(cluster) + 1, 0, 0});
            }
        }
        return solveSeparations(boundOf(int(result_.clusters.size())), std::move(separations));
    }

    int addVertex(Role role, int layer, int cluster) {
        if (layer >= int(result_.layers.size())) result_.layers.resize(layer + 1);
        result_.vertices.push_back({role, layer, cluster, int(result_.layers[layer].size())});
        result_.layers[layer].push_back(int(result_.vertices.size()) - 1);
        for (; cluster >= 0; cluster = result_.clusters[cluster].parent) {
            LayeredGraph::Cluster& around = result_.clusters[cluster];
            around.firstLayer = std::min(around.firstLayer, layer);
            around.lastLayer = std::max(around.lastLayer, layer);
        }
        return result_.layers[layer].back();
    }

    int slotOf(const SegmentEnd& end) const {
        if (end.vertex >= graph_.size()) return LayeredGraph::slots / 2;
        const Size size = blocks_[end.vertex].size;
        const double share = 0.5 + (end.port.x / size.width + end.port.y / size.height) / 2;
        return std::clamp(int(share * LayeredGraph::slots), 0, LayeredGraph::slots - 1);
    }

    void connect(const SegmentEnd& a, const SegmentEnd& b, int weight) {
        const bool isOnward = result_.vertices[a.vertex].layer < result_.vertices[b.vertex].layer;
        result_.vertices[a.vertex].segments[isOnward].push_back(
            {b.vertex, weight, a.port, b.port, slotOf(b)});
        result_.vertices[b.vertex].segments[!isOnward].push_back(
            {a.vertex, weight, b.port, a.port, slotOf(a)});
    }

    /// Short edges come first, so that a huge graph can do without the waypoints of its longest.
    void addEdges() {
        const std::size_t maxVertices = 4000 + 2 * (blocks_.size() + graph_.edges.size());
        const auto spanOf = [&](const BlockGraph::Edge* edge) {
            return std::abs(result_.vertices[edge->from].layer - result_.vertices[edge->to].layer);
        };
        std::vector<const BlockGraph::Edge*> edges;
        for (const BlockGraph::Edge& edge : graph_.edges) edges.push_back(&edge);
        std::ranges::stable_sort(edges, {}, spanOf);
        for (const BlockGraph::Edge* edge : edges) {
            if (result_.vertices.size() < maxVertices) addEdge(*edge);
        }
    }

    /// After its label, an arrow joins those with the same verb and target, as the router will let it.
    void addEdge(const BlockGraph::Edge& edge) {
        const int last = result_.vertices[edge.to].layer;
        const int step = result_.vertices[edge.from].layer < last ? 1 : -1;
        const int cluster = commonCluster(clusterOfBlock_[edge.from], clusterOfBlock_[edge.to]);
        const int weight = std::min(edge.forward + edge.backward, 4);
        int layer = result_.vertices[edge.from].layer + step;
        SegmentEnd end{addVertex(Role::Label, layer, cluster)};
        result_.vertices[end.vertex].labels = edge.labels;
        connect({edge.from, edge.fromPort}, end, weight);
        for (layer += step; layer != last; layer += step) {
            const int vertex = int(result_.vertices.size());
            if (weight == 1) {
                const auto [trunk, isNew] =
                    trunks_.try_emplace({edge.target->place, edge.verb, cluster, layer}, vertex);
                if (!isNew) return connect(end, {trunk->second}, weight);
            }
            connect(end, {addVertex(Role::Waypoint, layer, cluster)}, weight);
            end = {vertex};
        }
        connect(end, {edge.to, edge.toPort}, weight);
    }

    /// Borders are linked like arrows, so that an arrow through a frame counts as crossing it.
    void addBorders(int cluster) {
        for (const Role role : {Role::FrameStart, Role::FrameEnd}) {
            const int first = result_.clusters[cluster].firstLayer;
            for (int layer = first; layer <= result_.clusters[cluster].lastLayer; ++layer) {
                const int vertex = addVertex(role, layer, cluster);
                if (layer > first) connect({vertex - 1}, {vertex}, 1);
            }
        }
    }

    const Blocks& blocks_;
    const DiagramNode* container_;
    const BlockGraph& graph_;
    LayeredGraph result_;
    std::unordered_map<const DiagramNode*, int> clusterOfGroup_;
    std::vector<int> clusterOfBlock_;
    std::map<std::tuple<Place, Verb, int, int>, int> trunks_;
};

}  // namespace

LayeredGraph assignLayers(const Blocks& blocks, const DiagramNode* container, const BlockGraph& graph,
                          const std::vector<int>& flowOrder) {
    return LayerBuilder(blocks, container, graph).build(flowOrder);
}

}  // namespace loopgraph::layout
