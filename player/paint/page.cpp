#include "player/paint/page.hpp"

#include <algorithm>
#include <numeric>

#include <QPainter>

namespace loopgraph::paint {
namespace {

qreal indentFor(qreal spare, Qt::Alignment alignment) {
    return alignment.testFlag(Qt::AlignHCenter) ? spare / 2 : 0;
}

Piece merge(Pieces pieces, QSizeF size) {
    return {{{}, size}, [pieces = std::move(pieces)](QPainter& painter, bool isLit) {
                for (const Piece& piece : pieces) {
                    painter.save();
                    painter.translate(piece.box.topLeft());
                    piece.paint(painter, isLit);
                    painter.restore();
                }
            }};
}

/// The greatest height that a page may have, if all are to fit the room.
qreal fairHeight(const std::vector<Page>& pages, qreal room) {
    std::vector<qreal> heights;
    for (const Page& page : pages) heights.push_back(page.fullHeight());
    std::ranges::sort(heights);
    for (std::size_t i = 0; i < heights.size(); room -= heights[i++]) {
        const qreal share = room / static_cast<qreal>(heights.size() - i);
        if (heights[i] > share) return share;
    }
    return heights.back();
}

}  // namespace

Piece row(Pieces pieces, qreal gap) {
    QSizeF size(0, 0);
    for (const Piece& piece : pieces) size.setHeight(std::max(size.height(), piece.box.height()));
    for (Piece& piece : pieces) {
        if (size.width() > 0) size.rwidth() += gap;
        piece.box.moveTo(size.width(), (size.height() - piece.box.height()) / 2);
        size.rwidth() += piece.box.width();
    }
    return merge(std::move(pieces), size);
}

Piece column(Pieces pieces, qreal gap, Qt::Alignment alignment) {
    qreal width = 0;
    for (const Piece& piece : pieces) width = std::max(width, piece.box.width());
    Flow flow(width, alignment);
    for (Piece& piece : pieces) flow.add(std::move(piece), gap);
    return flow.merged();
}

Piece Flow::merged() const {
    qreal right = 0;
    for (const Piece& piece : pieces_) right = std::max(right, piece.box.right());
    return merge(pieces_, {right, height_});
}

void Flow::addRows(Pieces pieces, qreal above, QSizeF gap) {
    for (auto first = pieces.begin(); first != pieces.end(); above = gap.height()) {
        QSizeF size = first->box.size();
        auto end = first + 1;
        for (; end != pieces.end() && size.width() + gap.width() + end->box.width() <= width_; ++end)
            size = {size.width() + gap.width() + end->box.width(),
                    std::max(size.height(), end->box.height())};
        if (!pieces_.empty()) height_ += above;
        for (qreal x = indentFor(width_ - size.width(), alignment_); first != end; ++first) {
            first->box.moveTo(x, height_ + (size.height() - first->box.height()) / 2);
            x += first->box.width() + gap.width();
            pieces_.push_back(std::move(*first));
        }
        height_ += size.height();
    }
}

void Page::scrollTo(qreal offset) {
    scroll_ = std::max(0.0, std::min(offset, fullHeight() - frame.height()));
}

void Page::reveal(const Input& input) {
    const auto box = boxOf(input);
    if (!box) return;
    scrollTo(scroll_ + std::min(box->top() - frame.top(), std::max(0.0, box->bottom() - frame.bottom())));
}

QRectF Page::placeOf(const Piece& piece) const {
    return {frame.topLeft() + piece.box.topLeft() * zoom_ - QPointF(0, scroll_), piece.box.size() * zoom_};
}

std::optional<Input> Page::inputAt(QPointF point) const {
    if (!frame.contains(point)) return std::nullopt;
    for (const Piece& piece : flow_.pieces()) {
        if (piece.input && placeOf(piece).contains(point)) return piece.input;
    }
    return std::nullopt;
}

std::optional<QRectF> Page::boxOf(const Input& input) const {
    const auto piece = std::ranges::find(flow_.pieces(), std::optional(input), &Piece::input);
    return piece == flow_.pieces().end() ? std::nullopt : std::optional(placeOf(*piece));
}

void Page::paint(QPainter& painter, const IsLit& isLit) const {
    for (const Piece& piece : flow_.pieces()) {
        const QRectF place = placeOf(piece);
        if (place.bottom() < frame.top() || place.top() > frame.bottom()) continue;
        painter.save();
        if (overflows()) painter.setClipRect(frame.adjusted(-8, -1, 8, 1));
        painter.translate(place.topLeft());
        painter.scale(zoom_, zoom_);
        piece.paint(painter, piece.input && isLit(*piece.input));
        painter.restore();
    }
    if (!overflows()) return;
    const QRectF track(frame.right() + 12, frame.top(), 5, frame.height());
    const qreal thumb =
        std::max(track.height() * frame.height() / fullHeight(), std::min(24.0, track.height()));
    const qreal top = (track.height() - thumb) * scroll_ / (fullHeight() - frame.height());
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 30));
    painter.drawRoundedRect(track, 2.5, 2.5);
    painter.setBrush(QColor(255, 255, 255, 150));
    painter.drawRoundedRect(QRectF(track.left(), track.top() + top, track.width(), thumb), 2.5, 2.5);
}

std::vector<Page> stack(const std::vector<Section>& sections, const QRectF& area, qreal gap,
                        qreal leastZoom) {
    std::vector<Page> pages;
    qreal room = 0;
    for (qreal zoom = 1;; zoom = std::max(zoom - 0.1, leastZoom)) {
        pages.clear();
        room = area.height() + gap;
        qreal needed = 0;
        for (const Section& section : sections) {
            const qreal height = pages.emplace_back(section(area.width() / zoom), zoom).fullHeight();
            needed += height;
            if (height > 0) room -= gap;
        }
        if (needed <= room || zoom <= leastZoom) break;
        // No step between would be enough, and long texts are slow to lay out.
        if (needed * leastZoom * leastZoom > room) zoom = leastZoom;
    }
    const qreal most = fairHeight(pages, room);
    qreal top = area.top();
    for (Page& page : pages) {
        page.frame = {area.left(), top, area.width(), std::min(page.fullHeight(), most)};
        if (page.fullHeight() > 0) top = page.frame.bottom() + gap;
    }
    return pages;
}

QRectF extentOf(const std::vector<Page>& pages) {
    return std::accumulate(pages.begin(), pages.end(), QRectF(), [](const QRectF& extent, const Page& page) {
        return page.frame.isEmpty() ? extent : extent.united(page.frame);
    });
}

}  // namespace loopgraph::paint
