#pragma once

#include <algorithm>

#include <QRect>

#include "loopgraph/basics.hpp"

namespace loopgraph {

/// Where a game's screen lies in a widget: as large as keeps its shape, in the middle, on whole pixels.
/// Pixel art is enlarged by a whole number.
class Viewport {
public:
    /// `screen` is in the game's logical pixels, and `widget` in Qt's, each of which is `ratio` real ones.
    Viewport(QSize screen, QSize widget, qreal ratio, bool isPixelArt = false)
        : screen_(screen), room_(widget * ratio), ratio_(ratio) {
        const int times = std::min(room_.width() / screen.width(), room_.height() / screen.height());
        const QSize size =
            isPixelArt && times > 0
                ? screen * times
                : QSizeF(screen).scaled(room_, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
        pixels_ = {QPoint((room_.width() - size.width()) / 2, (room_.height() - size.height()) / 2), size};
    }

    QSize screen() const { return screen_; }
    /// In real pixels.
    QRect pixels() const { return pixels_; }
    /// Likewise, but counted from the bottom up, as OpenGL does.
    QRect glPixels() const {
        return pixels_.translated(0, room_.height() - 2 * pixels_.y() - pixels_.height());
    }

    Point toScreen(QPointF inWidget) const {
        const QPointF inside = inWidget * ratio_ - pixels_.topLeft();
        return {inside.x() * screen_.width() / pixels_.width(),
                inside.y() * screen_.height() / pixels_.height()};
    }

    QRectF toWidget(const Box& box) const {
        const qreal zoom = static_cast<qreal>(pixels_.width()) / screen_.width();
        return {(QPointF(box.x, box.y) * zoom + pixels_.topLeft()) / ratio_,
                QSizeF(box.w, box.h) * zoom / ratio_};
    }

private:
    QSize screen_;
    QSize room_;
    qreal ratio_;
    QRect pixels_;
};

}  // namespace loopgraph
