#include "editor/diagram/overview_painter.hpp"

namespace loopgraph::geometry {

OverviewPainter::OverviewPainter(const PaintContext& context) : painter_(context.painter) {
    const double ratio = painter_.device()->devicePixelRatioF();
    toPixels_ = painter_.worldTransform() * QTransform::fromScale(ratio, ratio);
    const QRectF device(0, 0, painter_.device()->width() * ratio, painter_.device()->height() * ratio);
    visible_ =
        toPixels_.mapRect(asQt(context.view)).intersected(device).toAlignedRect().adjusted(-4, -4, 4, 4);
    thickness_ = std::max(1, int(1.5 * context.scale * ratio));
    headLength_ = int(9 * context.scale * ratio);
    rows_.resize(visible_.height());
    columns_.resize(visible_.width());
    painter_.save();
    painter_.setWorldTransform(QTransform::fromScale(1 / ratio, 1 / ratio));
    painter_.setRenderHint(QPainter::Antialiasing, false);
}

OverviewPainter::~OverviewPainter() {
    flush();
    painter_.restore();
}

/// What lies far outside the view is brought nearer, so that it fits an int.
QPoint OverviewPainter::pixelOf(Point point) const {
    constexpr double farthest = 1e6;
    return {int(std::clamp(point.x * toPixels_.m11() + toPixels_.dx(), -farthest, farthest)),
            int(std::clamp(point.y * toPixels_.m22() + toPixels_.dy(), -farthest, farthest))};
}

void OverviewPainter::box(const Rect& rect, const Theme::Swatch& swatch) {
    const QPoint corner = pixelOf(rect.corner());
    const QPoint far = pixelOf({rect.right, rect.bottom});
    const QRect pixels =
        QRect(corner, QSize(far.x() - corner.x(), far.y() - corner.y()).expandedTo({1, 1})) & visible_;
    const int t = thickness_;
    if (pixels.height() <= 3 * t) return painter_.fillRect(pixels, swatch.outline);
    if (pixels.height() < 40 * t) {
        painter_.fillRect(pixels, swatch.outline);
        return painter_.fillRect(pixels.adjusted(t, t, -t, -t), swatch.fill);
    }
    painter_.fillRect(pixels, swatch.fill);
    for (const int y : {pixels.top(), pixels.bottom() + 1 - t})
        painter_.fillRect(pixels.left(), y, pixels.width(), t, swatch.outline);
    for (const int x : {pixels.left(), pixels.right() + 1 - t})
        painter_.fillRect(x, pixels.top(), t, pixels.height(), swatch.outline);
}

void OverviewPainter::arrow(const Polyline& line, const QColor& colour, bool withHead) {
    if (colour != colour_) flush();
    colour_ = colour;
    QPoint from = pixelOf(line.front());
    for (const Point corner : std::span(line).subspan(1)) {
        const QPoint to = pixelOf(corner);
        if (from.y() != to.y()) add(false, to.x(), {std::min(from.y(), to.y()), std::max(from.y(), to.y())});
        if (from.x() != to.x()) add(true, to.y(), {std::min(from.x(), to.x()), std::max(from.x(), to.x())});
        from = to;
    }
    if (!withHead || headLength_ < 3 || !visible_.contains(from)) return;
    const Point back = headingOf(line.back(), line.end()[-2]);
    for (int i = 2; i <= headLength_; ++i) {
        const QPoint at = from + QPoint(int(back.x), int(back.y)) * i;
        const int reach = i / 2;
        painter_.fillRect(back.x != 0 ? QRect(at.x(), at.y() - reach, 1, 2 * reach + thickness_)
                                      : QRect(at.x() - reach, at.y(), 2 * reach + thickness_, 1),
                          colour);
    }
}

void OverviewPainter::add(bool horizontal, int track, PixelRun run) {
    std::vector<PixelRun>& runs = horizontal ? rows_ : columns_;
    const auto index = std::size_t(track - (horizontal ? visible_.top() : visible_.left()));
    if (index >= runs.size()) return;
    run = {std::max(run.first, horizontal ? visible_.left() : visible_.top()),
           std::min(run.last, horizontal ? visible_.right() : visible_.bottom())};
    if (run.first > run.last) return;
    PixelRun& pending = runs[index];
    if (pending.first <= pending.last && run.first <= pending.last + 1 && pending.first <= run.last + 1) {
        pending = {std::min(pending.first, run.first), std::max(pending.last, run.last)};
        return;
    }
    // The longer one waits, as more are likely to fall on it.
    if (run.last - run.first >= pending.last - pending.first || pending.last - pending.first < 50)
        std::swap(run, pending);
    paint(horizontal, track, run);
}

void OverviewPainter::paint(bool horizontal, int track, PixelRun run) {
    const int length = run.last - run.first + 1;
    if (length <= 0) return;
    painter_.fillRect(horizontal ? QRect(run.first, track, length, thickness_)
                                 : QRect(track, run.first, thickness_, length),
                      colour_);
}

void OverviewPainter::flush() {
    for (std::size_t i = 0; i < rows_.size(); ++i)
        paint(true, visible_.top() + int(i), std::exchange(rows_[i], {}));
    for (std::size_t i = 0; i < columns_.size(); ++i)
        paint(false, visible_.left() + int(i), std::exchange(columns_[i], {}));
}

}  // namespace loopgraph::geometry
