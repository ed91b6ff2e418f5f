#include <numeric>

#include "editor/tools/layout/layered_graph.hpp"

namespace loopgraph::layout {
namespace {

class CrossingReducer {
public:
    CrossingReducer(LayeredGraph& graph, std::minstd_rand& random)
        : graph_(graph),
          random_(random),
          keys_(graph.vertices.size()),
          clusterKeys_(graph.clusters.size()),
          clusterRanks_(graph.clusters.size()) {}

    void sortAndSift(int sweeps) {
        orderByDepthFirstWalk();
        keepBestOf(sweeps, [&](int sweep, bool isDownward) {
            // Sorting shakes the order up, and sifting then settles it.
            if (sweep % 5 < 2)
                forEachLayer(isDownward, [&](auto& layer) { sortByBarycentre(layer, !isDownward); });
            forEachLayer(isDownward, [&](auto& layer) { sift(layer, !isDownward, 0); });
        });
    }

    void anneal(int sweeps) {
        keepBestOf(sweeps, [&](int sweep, bool isDownward) {
            forEachLayer(isDownward,
                         [&](auto& layer) { sift(layer, !isDownward, 1.1 - 0.8 * sweep / sweeps); });
        });
    }

private:
    using Role = LayeredGraph::Role;
    using Segments = std::vector<LayeredGraph::Segment>;

    template <class Visit>
    void forEachLayer(bool isDownward, Visit&& visit) {
        const std::size_t count = graph_.layers.size();
        for (std::size_t i = 0; i < count; ++i) visit(graph_.layers[isDownward ? i : count - 1 - i]);
    }

    template <class Sweep>
    void keepBestOf(int sweeps, Sweep&& sweep) {
        std::vector<std::vector<int>> best = graph_.layers;
        graph_.crossings = countCrossings();
        for (int i = 0; i < sweeps && graph_.crossings > 0; ++i) {
            sweep(i, i % 2 == 0);
            if (const std::int64_t crossings = countCrossings(); crossings < graph_.crossings) {
                graph_.crossings = crossings;
                best = graph_.layers;
            }
        }
        graph_.layers = std::move(best);
        for (const std::vector<int>& layer : graph_.layers) renumber(layer);
    }

    bool isBorder(int vertex) const { return graph_.vertices[vertex].role >= Role::FrameStart; }
    int farEnd(const LayeredGraph::Segment& segment) const {
        return graph_.vertices[segment.vertex].position * LayeredGraph::slots + segment.farSlot;
    }

    void renumber(const std::vector<int>& layer) {
        for (int i = 0; i < int(layer.size()); ++i) graph_.vertices[layer[i]].position = i;
    }

    /// This leaves a tree without crossings. It also settles the order of the frames, once and for all.
    void orderByDepthFirstWalk() {
        int visited = 0;
        const int count = int(graph_.vertices.size());
        const int first = int(random_() % count);
        for (int i = 0; i < count; ++i) {
            for (std::vector<int> stack{(first + i) % count}; !stack.empty();) {
                const int vertex = stack.back();
                stack.pop_back();
                if (keys_[vertex] > 0 || isBorder(vertex)) continue;
                keys_[vertex] = ++visited;
                const std::size_t before = stack.size();
                for (const Segments& segments : graph_.vertices[vertex].segments) {
                    for (const auto& segment : segments) {
                        stack.push_back(segment.vertex);
                        std::swap(stack.back(), stack[before + random_() % (stack.size() - before)]);
                    }
                }
                for (int in = graph_.vertices[vertex].cluster; in >= 0; in = graph_.clusters[in].parent)
                    clusterRanks_[in] = visited;
            }
        }
        for (int i = 0; i < count; ++i) {
            if (isBorder(i)) keys_[i] = clusterRanks_[graph_.vertices[i].cluster];
        }
        for (std::vector<int>& layer : graph_.layers) sortByKeys(layer);
    }

    void sortByBarycentre(std::vector<int>& layer, bool side) {
        double previous = 0;
        for (const int vertex : layer) {
            double sum = 0;
            double weight = 0;
            for (const auto& segment : graph_.vertices[vertex].segments[side]) {
                sum += farEnd(segment) * segment.weight;
                weight += segment.weight;
            }
            keys_[vertex] = previous = weight > 0 ? sum / weight : previous;
        }
        sortByKeys(layer);
    }

    void sortByKeys(std::vector<int>& layer) {
        std::vector<int> sorted;
        for (const int vertex : layer) {
            if (isBorder(vertex)) clusterKeys_[graph_.vertices[vertex].cluster] = {};
        }
        for (const int vertex : layer) {
            for (int in = graph_.vertices[vertex].cluster; in >= 0; in = graph_.clusters[in].parent)
                clusterKeys_[in] = {clusterKeys_[in].first + keys_[vertex], clusterKeys_[in].second + 1};
        }
        appendSorted(layer, -1, sorted);
        layer = std::move(sorted);
        renumber(layer);
    }

    /// Appends what lies in one cluster. Each cluster inside it moves as a whole, and these keep one order
    /// in all layers, or their frames could not be rectangles.
    void appendSorted(const std::vector<int>& layer, int cluster, std::vector<int>& sorted) const {
        std::vector<std::pair<double, int>> items;
        std::vector<int> inner;
        int end = -1;
        for (const int index : layer) {
            const LayeredGraph::Vertex& vertex = graph_.vertices[index];
            if (vertex.role == Role::FrameStart && graph_.clusters[vertex.cluster].parent == cluster) {
                items.emplace_back(clusterKeys_[vertex.cluster].first / clusterKeys_[vertex.cluster].second,
                                   index);
                inner.push_back(index);
            } else if (vertex.cluster == cluster && vertex.role == Role::FrameEnd) {
                end = index;
            } else if (vertex.cluster == cluster && vertex.role != Role::FrameStart) {
                items.emplace_back(keys_[index], index);
            }
        }
        std::ranges::stable_sort(items, {}, [](const auto& item) { return item.first; });
        std::ranges::sort(inner, std::greater<>{},
                          [&](int start) { return clusterRanks_[graph_.vertices[start].cluster]; });
        for (const auto& [key, index] : items) {
            sorted.push_back(isBorder(index) ? inner.back() : index);
            if (!isBorder(index)) continue;
            appendSorted(layer, graph_.vertices[inner.back()].cluster, sorted);
            inner.pop_back();
        }
        if (end >= 0) sorted.push_back(end);
    }

    /// How the crossings on each side change if `left` is moved to the right of its neighbour `right`.
    std::array<int, 2> changeOfSwap(int left, int right) const {
        std::array<int, 2> change{};
        for (const int side : {0, 1}) {
            for (const auto& a : graph_.vertices[left].segments[side]) {
                for (const auto& b : graph_.vertices[right].segments[side])
                    change[side] +=
                        (int(farEnd(a) < farEnd(b)) - int(farEnd(a) > farEnd(b))) * a.weight * b.weight;
            }
        }
        return change;
    }

    /// Moves each vertex to where it crosses least, give or take the `heat`. Crossings on the settled side
    /// count more, which pushes a crossing along a long arrow until it meets one that cancels it.
    void sift(std::vector<int>& layer, bool settledSide, double heat) {
        const double bias = 0.001 + 0.8 * heat;
        const auto noise = [&] {
            return heat > 0 ? heat * std::log(double(random_()) / double(std::minstd_rand::max())) : 0;
        };
        const int reach = layer.size() > 200 ? 3 : heat > 0 ? 8 : 40;
        for (const int vertex : std::vector(layer)) {
            if (isBorder(vertex)) continue;
            const int from = graph_.vertices[vertex].position;
            std::pair<double, int> best{noise(), from};
            for (const int step : {-1, 1}) {
                std::array<int, 2> change{};
                int depth = 0;
                for (int at = from + step; at >= 0 && at < int(layer.size()) && std::abs(at - from) <= reach;
                     at += step) {
                    const Role role = graph_.vertices[layer[at]].role;
                    depth += step * (int(role == Role::FrameStart) - int(role == Role::FrameEnd));
                    if (depth < 0) break;
                    const auto [before, after] = changeOfSwap(vertex, layer[at]);
                    change = {change[0] + step * before, change[1] + step * after};
                    const double cost = change[0] + change[1] + bias * change[settledSide] + noise();
                    if (depth == 0 && cost < best.first) best = {cost, at};
                }
            }
            const int to = best.second;
            for (int at = from, step = to < from ? -1 : 1; at != to; at += step) {
                layer[at] = layer[at + step];
                graph_.vertices[layer[at]].position = at;
            }
            layer[to] = vertex;
            graph_.vertices[vertex].position = to;
        }
    }

    /// Counts the inversions between each two layers, in a Fenwick tree of the segments' far ends.
    std::int64_t countCrossings() const {
        std::int64_t crossings = 0;
        std::vector<int> tree;
        for (std::size_t i = 0; i + 1 < graph_.layers.size(); ++i) {
            const int size = int(graph_.layers[i + 1].size()) * LayeredGraph::slots;
            tree.assign(size + 1, 0);
            for (const int vertex : graph_.layers[i]) {
                const Segments& segments = graph_.vertices[vertex].segments[1];
                for (const auto& segment : segments) {
                    for (int at = size - 1 - farEnd(segment); at > 0; at -= at & -at)
                        crossings += std::int64_t(tree[at]) * segment.weight;
                }
                for (const auto& segment : segments) {
                    for (int at = size - farEnd(segment); at <= size; at += at & -at)
                        tree[at] += segment.weight;
                }
            }
        }
        return crossings;
    }

    LayeredGraph& graph_;
    std::minstd_rand& random_;
    std::vector<double> keys_;
    std::vector<std::pair<double, int>> clusterKeys_;  ///< The sum and the count of its vertices' keys.
    std::vector<int> clusterRanks_;
};

}  // namespace

void reduceCrossings(LayeredGraph& graph, int sweeps, std::minstd_rand& random) {
    CrossingReducer(graph, random).sortAndSift(sweeps);
}

void annealCrossings(LayeredGraph& graph, int sweeps, std::minstd_rand& random) {
    CrossingReducer(graph, random).anneal(sweeps);
}

}  // namespace loopgraph::layout
