#include "editor/tools/layout/layered_graph.hpp"
#include "editor/tools/layout/network_simplex.hpp"
#include "editor/tools/layout/packing.hpp"

namespace loopgraph::layout {
namespace {

/// Works as if the layers ran from the top down: x lies across the flow, and y along it.
class CoordinateAssigner {
public:
    CoordinateAssigner(const LayeredGraph& graph, const Blocks& blocks, FlowDirection direction)
        : graph_(graph), blocks_(blocks), isTransposed_(direction == FlowDirection::Right) {
        for (int i = 0; i < int(graph.vertices.size()); ++i) sizes_.push_back(sizeOf(i));
        placeAcross();
        placeAlong();
    }

    std::vector<Placement> placements() const {
        std::vector<Point> points;
        for (int i = 0; i < int(graph_.vertices.size()); ++i)
            points.push_back({xs_[i], ys_[graph_.vertices[i].layer]});
        std::vector<Placement> all{placementOf(points)};
        if (!graph_.clusters.empty() || !wrap(points)) return all;
        all.emplace_back(placementOf(points)).isWrapped = true;
        return all;
    }

private:
    using Role = LayeredGraph::Role;

    Placement placementOf(const std::vector<Point>& points) const {
        Placement placement;
        for (std::size_t i = 0; i < blocks_.size(); ++i) placement.centres.push_back(turned(points[i]));
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (graph_.vertices[i].role >= Role::FrameStart) continue;
            for (const auto& segment : graph_.vertices[i].segments[1]) {
                placement.arrowLength +=
                    segment.weight * distance(points[i] + turned(segment.ownPort),
                                              points[segment.vertex] + turned(segment.farPort));
            }
        }
        return placement;
    }

    Point turned(Point point) const { return isTransposed_ ? Point{point.y, point.x} : point; }
    Size turned(Size size) const { return isTransposed_ ? Size{size.height, size.width} : size; }
    Rect turned(const Rect& r) const { return isTransposed_ ? Rect{r.top, r.left, r.bottom, r.right} : r; }
    static int steps(double length) { return int(std::ceil(length / gridStep)); }

    Size sizeOf(int index) const {
        const LayeredGraph::Vertex& vertex = graph_.vertices[index];
        if (vertex.role == Role::Block) return turned(blocks_[index].size);
        Size size;
        if (vertex.role == Role::Waypoint) size.width = gridStep * (vertex.segments[1].front().weight - 1);
        for (const Size& label : vertex.labels) {
            const Size part = turned(label);
            size = {size.width + part.width + (size.width > 0 ? 2 * gridStep : 0),
                    std::max(size.height, part.height)};
        }
        return size;
    }

    /// All of a frame's borders on one side share a variable.
    int variableOf(int index) const {
        const LayeredGraph::Vertex& vertex = graph_.vertices[index];
        if (vertex.role < Role::FrameStart) return index;
        return int(graph_.vertices.size()) + 2 * vertex.cluster + int(vertex.role == Role::FrameEnd);
    }

    double gapBetween(const LayeredGraph::Vertex& left, const LayeredGraph::Vertex& right) const {
        double margins = 0;
        if (left.role == Role::FrameStart) margins -= turned(graph_.clusters[left.cluster].margins).left;
        if (right.role == Role::FrameEnd) margins += turned(graph_.clusters[right.cluster].margins).right;
        if (margins > 0) return margins;
        const auto isSolid = [](Role role) { return role == Role::Block || role >= Role::FrameStart; };
        return isSolid(left.role) && isSolid(right.role)   ? 30
               : isSolid(left.role) || isSolid(right.role) ? 20
                                                           : 15;
    }

    /// Makes arrows as straight as they can be. A third variable below both ends of a segment, and pulled up
    /// towards them, costs as much as the distance between the two.
    void placeAcross() {
        int variables = int(graph_.vertices.size() + 2 * graph_.clusters.size());
        std::vector<Separation> separations;
        for (int start = int(graph_.vertices.size()); start < variables; start += 2)
            separations.push_back({start, start + 1, 0, 3});
        for (const std::vector<int>& layer : graph_.layers) {
            for (std::size_t i = 1; i < layer.size(); ++i) {
                const double gap = gapBetween(graph_.vertices[layer[i - 1]], graph_.vertices[layer[i]]);
                const double apart = gap + (sizes_[layer[i - 1]].width + sizes_[layer[i]].width) / 2;
                separations.push_back({variableOf(layer[i - 1]), variableOf(layer[i]), steps(apart), 0});
            }
        }
        for (int i = 0; i < int(graph_.vertices.size()); ++i) {
            if (graph_.vertices[i].role >= Role::FrameStart) continue;
            for (const auto& segment : graph_.vertices[i].segments[1]) {
                const bool isLong = i >= int(blocks_.size()) && segment.vertex >= int(blocks_.size());
                const int weight = segment.weight * (isLong ? 3 : 2);
                const int offset =
                    int(std::round((turned(segment.ownPort).x - turned(segment.farPort).x) / gridStep));
                separations.push_back({variables, i, std::max(0, -offset), weight});
                separations.push_back({variables++, segment.vertex, std::max(0, offset), weight});
            }
        }
        const std::vector<int> values = solveSeparations(variables, std::move(separations));
        for (int i = 0; i < int(graph_.vertices.size()); ++i) xs_.push_back(values[variableOf(i)] * gridStep);
    }

    /// How many arrows must run side by side across the gap after a layer.
    int tracksAfter(const std::vector<int>& layer) const {
        constexpr int maxTracks = 12;
        std::vector<std::pair<double, int>> changes;
        for (const int vertex : layer) {
            for (const auto& segment : graph_.vertices[vertex].segments[1]) {
                const auto [low, high] = std::minmax({xs_[vertex], xs_[segment.vertex]});
                const double facing = (vertex < int(blocks_.size())           ? sizes_[vertex].width
                                       : segment.vertex < int(blocks_.size()) ? sizes_[segment.vertex].width
                                                                              : 0) /
                                      2;
                if (high - low > std::max(0.0, facing - gridStep))
                    changes.insert(changes.end(), {{low, segment.weight}, {high, -segment.weight}});
            }
        }
        std::ranges::sort(changes);
        int tracks = 0;
        int most = 0;
        for (const auto& [x, change] : changes) most = std::max(most, tracks += change);
        return std::min(most, maxTracks);
    }

    void placeAlong() {
        std::vector<double> before(graph_.layers.size());
        std::vector<double> after(graph_.layers.size());
        for (const LayeredGraph::Cluster& cluster : graph_.clusters) {
            double top = 0;
            double bottom = 0;
            for (const auto* around = &cluster; around;
                 around = around->parent < 0 ? nullptr : &graph_.clusters[around->parent]) {
                if (around->firstLayer == cluster.firstLayer) top -= turned(around->margins).top;
                if (around->lastLayer == cluster.lastLayer) bottom += turned(around->margins).bottom;
            }
            before[cluster.firstLayer] = std::max(before[cluster.firstLayer], top);
            after[cluster.lastLayer] = std::max(after[cluster.lastLayer], bottom);
        }
        double y = 0;
        for (std::size_t i = 0; i < graph_.layers.size(); ++i) {
            double thickness = 0;
            for (const int vertex : graph_.layers[i]) thickness = std::max(thickness, sizes_[vertex].height);
            y += before[i] + thickness / 2;
            ys_.push_back(y = i % 2 == 0 ? snappedUp(y) : y);
            y += thickness / 2 + after[i] + 20 + gridStep * tracksAfter(graph_.layers[i]);
        }
    }

    /// The layers after which to start a new row: near even lengths, where few arrows pass.
    std::vector<std::size_t> rowBreaks(double thickness) const {
        const Size screen = turned(smallCanvas);
        const double length = ys_.back();
        const int rows = int(std::round(std::sqrt(length / thickness * screen.width / screen.height)));
        const bool isVeryLong = length > std::max(3000.0, 5 * thickness);
        std::vector<std::size_t> breaks;
        for (int row = 1; row < rows && isVeryLong; ++row) {
            std::pair<double, std::size_t> best{infinity, 0};
            for (std::size_t i = breaks.empty() ? 1 : breaks.back() + 2; i + 1 < ys_.size(); i += 2) {
                const double unevenness = std::abs(ys_[i] * rows / length - row);
                if (unevenness < 0.4)
                    best = std::min(best, {double(graph_.layers[i].size()) + 12 * unevenness, i});
            }
            if (best.first < infinity) breaks.push_back(best.second);
        }
        breaks.push_back(ys_.size() - 1);
        return breaks;
    }

    /// Every other row is turned half round, so that arrows keep their order through the bend. False if
    /// one row is enough.
    bool wrap(std::vector<Point>& points) const {
        const auto extentOf = [&](std::size_t first, std::size_t last) {
            Rect extent;
            for (std::size_t i = first; i <= last; ++i) {
                for (const int vertex : graph_.layers[i])
                    extent |= Rect::around(points[vertex], sizes_[vertex]);
            }
            return extent;
        };
        constexpr std::size_t sample = 12;
        double thickness = 0;
        double samples = 0;
        for (std::size_t i = 0; i < ys_.size(); i += sample, ++samples)
            thickness += std::max(0.0, extentOf(i, std::min(i + sample, ys_.size() - 1)).width()) + 60;

        Point corner;
        double sign = 1;
        std::size_t first = 0;
        const std::vector<std::size_t> breaks = rowBreaks(thickness / samples);
        for (const std::size_t last : breaks) {
            const Rect row = extentOf(first, last);
            const Point origin = snapped(sign > 0 ? row.corner() : Point{row.right, row.top});
            for (; first <= last; ++first) {
                for (const int vertex : graph_.layers[first])
                    points[vertex] = corner + (points[vertex] - origin) * sign;
            }
            corner = snapped(corner + Point{row.width() + 70, sign * (ys_[last - last % 2] - origin.y + 40)});
            sign = -sign;
        }
        return breaks.size() > 1;
    }

    const LayeredGraph& graph_;
    const Blocks& blocks_;
    bool isTransposed_;
    std::vector<Size> sizes_;
    std::vector<double> xs_;  ///< Of each vertex.
    std::vector<double> ys_;  ///< Of each layer.
};

}  // namespace

std::vector<Placement> assignCoordinates(const LayeredGraph& graph, const Blocks& blocks,
                                         FlowDirection direction) {
    return CoordinateAssigner(graph, blocks, direction).placements();
}

}  // namespace loopgraph::layout
