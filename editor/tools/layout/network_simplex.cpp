#include "editor/tools/layout/network_simplex.hpp"

#include <cstdint>
#include <cstdlib>
#include <utility>

namespace loopgraph::layout {
namespace {

/// Keeps a spanning tree of separations that have no slack. Each pivot moves one subtree the way that lowers
/// the cost, until another separation stops it and takes its place in the tree.
class NetworkSimplex {
public:
    NetworkSimplex(int variables, std::vector<Separation> separations)
        : edges_(std::move(separations)), vertices_(variables + 1), root_(variables) {
        for (int i = 0; i < variables; ++i) edges_.push_back({root_, i, 0, 0});
        for (int i = 0; i < int(edges_.size()); ++i) {
            vertices_[edges_[i].low].edges.push_back(i);
            vertices_[edges_[i].high].edges.push_back(i);
            vertices_[edges_[i].low].pull += edges_[i].weight;
            vertices_[edges_[i].high].pull -= edges_[i].weight;
        }
        startWithLowestValues();
    }

    std::vector<int> solve() {
        constexpr std::int64_t maxWork = 30'000'000;
        for (int i = 0, sincePivot = 0; sincePivot < root_ && work_ < maxWork; i = (i + 1) % root_) {
            const bool isAboveParent = edges_[vertices_[i].treeEdge].high == i;
            const bool canImprove = isAboveParent ? vertices_[i].pull > 0 : vertices_[i].pull < 0;
            if (canImprove) pivot(i, isAboveParent);
            sincePivot = canImprove ? 0 : sincePivot + 1;
            ++work_;
        }
        std::vector<int> values(root_);
        for (int i = 0; i < root_; ++i) values[i] = vertices_[i].value;
        return values;
    }

private:
    struct TreeVertex {
        std::vector<int> edges;
        int value = 0;
        int treeEdge = -1;  ///< To its parent.
        int pull = 0;       ///< What raising its whole subtree by one would save.
        int stamp = -1;     ///< The latest pivot that moved it.
    };

    int across(int edge, int vertex) const { return edges_[edge].low + edges_[edge].high - vertex; }
    int parentOf(int vertex) const { return across(vertices_[vertex].treeEdge, vertex); }

    void startWithLowestValues() {
        std::vector<int> waiting(vertices_.size());
        for (const Separation& edge : edges_) ++waiting[edge.high];
        std::vector<int> order{root_};
        for (std::size_t next = 0; next < order.size(); ++next) {
            const int low = order[next];
            for (const int i : vertices_[low].edges) {
                if (edges_[i].low != low) continue;
                TreeVertex& high = vertices_[edges_[i].high];
                if (const int least = vertices_[low].value + edges_[i].gap;
                    high.treeEdge < 0 || least >= high.value) {
                    high.value = least;
                    high.treeEdge = i;
                }
                if (--waiting[edges_[i].high] == 0) order.push_back(edges_[i].high);
            }
        }
        for (std::size_t i = order.size(); i-- > 1;)
            vertices_[parentOf(order[i])].pull += vertices_[order[i]].pull;
    }

    void collectSubtree(int top) {
        ++stamp_;
        subtree_.assign(1, top);
        for (std::size_t next = 0; next < subtree_.size(); ++next) {
            const int vertex = subtree_[next];
            vertices_[vertex].stamp = stamp_;
            work_ += std::int64_t(vertices_[vertex].edges.size());
            for (const int edge : vertices_[vertex].edges) {
                if (vertices_[across(edge, vertex)].treeEdge == edge)
                    subtree_.push_back(across(edge, vertex));
            }
        }
    }

    void pivot(int top, bool raises) {
        collectSubtree(top);
        int blocking = -1;
        int inner = top;
        int slack = 0;
        for (const int vertex : subtree_) {
            for (const int i : vertices_[vertex].edges) {
                const Separation& edge = edges_[i];
                if ((edge.low == vertex) != raises || vertices_[across(i, vertex)].stamp == stamp_) continue;
                const int spare = vertices_[edge.high].value - vertices_[edge.low].value - edge.gap;
                if (blocking >= 0 && spare >= slack) continue;
                blocking = i;
                inner = vertex;
                slack = spare;
            }
            if (blocking >= 0 && slack == 0) break;
        }
        for (const int vertex : subtree_) vertices_[vertex].value += raises ? slack : -slack;

        const int pull = vertices_[top].pull;
        addToAncestors(top, -pull);
        // The subtree now hangs from `inner`, so the path from there to its old top turns over.
        for (int vertex = inner, edge = blocking, below = 0;;) {
            const int parent = parentOf(vertex);
            edge = std::exchange(vertices_[vertex].treeEdge, edge);
            below = std::exchange(vertices_[vertex].pull, pull - below);
            if (vertex == top) break;
            vertex = parent;
        }
        addToAncestors(inner, pull);
    }

    void addToAncestors(int vertex, int pull) {
        for (; vertex != root_; ++work_) {
            vertex = parentOf(vertex);
            vertices_[vertex].pull += pull;
        }
    }

    std::vector<Separation> edges_;
    std::vector<TreeVertex> vertices_;
    int root_;
    std::vector<int> subtree_;
    int stamp_ = 0;
    std::int64_t work_ = 0;
};

}  // namespace

std::vector<int> solveSeparations(int variables, std::vector<Separation> separations) {
    return NetworkSimplex(variables, std::move(separations)).solve();
}

}  // namespace loopgraph::layout
