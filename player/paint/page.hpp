#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <QRectF>

#include "core/runtime/input.hpp"

class QPainter;

// A small layout engine. Its unit makes every screen at least 880 wide and 720 high.

namespace loopgraph::paint {

/// Something to paint: a text, a key cap, a button, or several of them.
struct Piece {
    QRectF box;
    /// The origin is the box's corner. A button is lit while it is selected or under the pointer.
    std::function<void(QPainter&, bool isLit)> paint;
    std::optional<Input> input;  ///< What a click on it gives.
};

using Pieces = std::vector<Piece>;
using IsLit = std::function<bool(const Input&)>;

/// Side by side, with their middles level, as one piece.
Piece row(Pieces pieces, qreal gap);
/// One beneath the other, as one piece.
Piece column(Pieces pieces, qreal gap, Qt::Alignment alignment);

/// Pieces that are being placed from the top down.
class Flow {
public:
    Flow(qreal width, Qt::Alignment alignment) : width_(width), alignment_(alignment) {}

    /// Places them in as many rows as they need, that far beneath whatever came before.
    void addRows(Pieces pieces, qreal above, QSizeF gap);
    void add(Piece piece, qreal above) { addRows({std::move(piece)}, above, {}); }

    qreal width() const { return width_; }
    qreal height() const { return height_; }
    const Pieces& pieces() const { return pieces_; }
    /// All as one piece.
    Piece merged() const;

private:
    qreal width_;
    Qt::Alignment alignment_;
    qreal height_ = 0;
    Pieces pieces_;
};

/// A part of the screen that shows a flow, and scrolls if that is too long for it.
class Page {
public:
    Page(Flow flow, qreal zoom) : flow_(std::move(flow)), zoom_(zoom) {}

    QRectF frame;

    qreal fullHeight() const { return flow_.height() * zoom_; }
    bool overflows() const { return fullHeight() > frame.height() + 0.5; }
    qreal scroll() const { return scroll_; }
    void scrollTo(qreal offset);
    /// Scrolls as little as will show the whole of that button.
    void reveal(const Input& input);

    std::optional<Input> inputAt(QPointF point) const;
    /// Where that button is on the screen, or would be if the page were long enough.
    std::optional<QRectF> boxOf(const Input& input) const;
    void paint(QPainter& painter, const IsLit& isLit) const;

private:
    QRectF placeOf(const Piece& piece) const;

    Flow flow_;
    qreal zoom_;
    qreal scroll_ = 0;
};

/// Fills a flow of that width.
using Section = std::function<Flow(qreal width)>;

/// Gives each section a page, from the top of the area down, with a gap between those that hold anything.
/// What is too long shrinks, no further than `leastZoom`; then the longest sections share the room, and
/// scroll.
std::vector<Page> stack(const std::vector<Section>& sections, const QRectF& area, qreal gap, qreal leastZoom);

/// From the top of the first that holds anything to the bottom of the last.
QRectF extentOf(const std::vector<Page>& pages);

}  // namespace loopgraph::paint
