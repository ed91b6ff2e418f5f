#pragma once

#include <unordered_map>

#include "editor/tools/geometry/boxes.hpp"

namespace loopgraph::layout {

using namespace scene;

/// The canvas that a picture should fit with its labels still legible: that of a small laptop.
constexpr Size smallCanvas{850, 560};

/// What it costs to have to zoom out so far, in the units of an arrow's cost.
inline double costOfSize(Size size, std::size_t arrows) {
    const double zoomOut = std::max(size.width / smallCanvas.width, size.height / smallCanvas.height);
    const double smallPrint = std::max(0.0, zoomOut - 1.15);
    return 150 * double(arrows + 4) * (0.4 * zoomOut + 2.5 * smallPrint * std::min(1.0, smallPrint * 2));
}

/// Boxes and frames that are arranged among themselves, and from then on move as one.
struct Piece {
    struct Member {
        const Node* node;
        Rect rect;  ///< From the piece's centre.
    };

    Size size;
    const Node* parent;
    std::vector<Member> members;
};
using Pieces = std::vector<Piece>;

Piece pieceOf(const Node& node);
/// `frame` is a group to be drawn around them, or none.
Piece joined(const Pieces& pieces, std::span<const Point> centres, const Node* frame = nullptr);

/// An arrow, as far as layout cares.
struct Link {
    const Node* from;
    const Node* to;
    Size label;
};

/// The boxes of a game with every group open, and its arrows.
class Graph {
public:
    explicit Graph(Game game);

    const Boxes& boxes() const { return boxes_; }
    const Node* start() const { return start_; }
    std::span<const Link> linksFrom(const Node& node) const;
    std::size_t linkCount() const { return linkCount_; }

    /// The game with the piece's members where it has them, about `centre`.
    Game placed(Game game, const Piece& piece, Point centre) const;

private:
    Boxes boxes_;
    const Node* start_ = nullptr;
    std::unordered_map<const Node*, std::vector<Link>> links_;
    std::size_t linkCount_ = 0;
};

/// The links among some pieces, by the pieces' indices.
class Network {
public:
    Network(const Pieces& pieces, const Graph& graph);

    const std::vector<std::size_t>& successors(std::size_t piece) const { return successors_[piece]; }
    const std::vector<std::size_t>& neighbours(std::size_t piece) const { return neighbours_[piece]; }
    /// A hub is near nothing in particular.
    bool isHub(std::size_t piece) const { return neighbours_[piece].size() >= 12; }
    /// Each piece before those that it leads to, but for links that close a cycle. The start comes first.
    std::vector<std::size_t> flowOrder() const;

private:
    std::vector<std::vector<std::size_t>> successors_;
    std::vector<std::vector<std::size_t>> neighbours_;
    std::size_t start_ = 0;
};

}  // namespace loopgraph::layout
