#pragma once

#include "editor/tools/layout/pieces.hpp"

namespace loopgraph::layout {

/// A pair of anything, for x and for y.
template <class T>
using Axes = std::array<T, 2>;

/// Which cell of a table each piece has. Empty rows and columns take no room.
struct Seating {
    static constexpr int tracks = 48;

    std::vector<Axes<int>> cells;  ///< Of a piece that spans several, the first.
};

/// A few pieces in rows and columns, with the frames of the groups that they lie in. Each column and row is
/// as wide as its boxes need, and each gap as wide as its labels do.
class Table {
public:
    /// A piece, or after the pieces a frame, inner ones first.
    struct Item {
        const Node* frame = nullptr;
        std::optional<std::size_t> parent;
        Size size;
        Axes<int> span{1, 1};
        Axes<int> first{};  ///< The cells that it covers, as last seated.
        Axes<int> last{};
        Rect rect;                 ///< As last measured.
        Rect solid;                ///< The part that no arrow crosses: of a frame, its header.
        std::uint64_t inside = 0;  ///< A bit for itself, and for each item in it.
    };
    /// All the links between two boxes.
    struct Tie {
        Axes<std::size_t> items;  ///< From and to.
        Axes<Rect> boxes;         ///< From the centres of the items. Null for a frame.
        Size label;
        int count = 1;
        double weight = 1;     ///< Less for one of many that will share a trunk.
        bool leadsOn = false;  ///< Away from the start.
    };

    static constexpr std::size_t mostItems = 40;

    /// The pieces lie in `container` or in groups inside it. With those groups, they are `mostItems` or
    /// fewer.
    Table(const Pieces& pieces, const Node* container, const Graph& graph);

    static std::vector<const Node*> framesAround(const Pieces& pieces, const Node* container);

    const std::vector<Item>& items() const { return items_; }
    const std::vector<Tie>& ties() const { return ties_; }
    std::size_t pieceCount() const { return pieceCount_; }
    std::optional<std::size_t> start() const { return start_; }
    bool holds(std::size_t outer, std::size_t inner) const {
        return (items_[outer].inside >> inner & 1U) != 0;
    }

    /// Works out which cells the items cover. False if two pieces share one, or a frame holds a stranger.
    bool seat(const Seating& seating);
    /// Seats the items, and works out their rectangles.
    bool measure(const Seating& seating);
    /// Leaves the table, and works out the rectangles for any centres. False if two lie too close.
    bool measure(const std::vector<Point>& centres);
    Rect rectOf(const Tie& tie, std::size_t end) const;
    std::vector<Point> centres() const;

private:
    struct Track {
        double width = 0;
        double start = 0;
        double before = 0;  ///< How far frames reach beyond it.
        double after = 0;
        double labelRoom = 0;  ///< Needed between it and the one before.
    };

    void tieUp(const Pieces& pieces, const Graph& graph);
    void findFlow();
    void sizeTracks(std::size_t axis);
    void makeRoomForLabels(std::size_t axis);
    void placeItems();
    void fitFrames();
    Rect cellsOf(const Item& item) const;

    std::size_t pieceCount_;
    std::vector<Item> items_;
    std::vector<Tie> ties_;
    std::optional<std::size_t> start_;
    Axes<std::array<Track, Seating::tracks>> tracks_;
};

}  // namespace loopgraph::layout
