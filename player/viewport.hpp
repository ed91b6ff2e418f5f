#pragma once

#include <QRect>

namespace loopgraph {

/// Where a game's screen lies in a widget: as large as keeps its shape, in the middle, on whole pixels.
class Viewport {
public:
    /// `screen` is in the game's logical pixels, and `widget` in Qt's, each of which is `ratio` real ones.
    Viewport(QSize screen, QSize widget, qreal ratio) : screen_(screen), ratio_(ratio) {
        const QSize room = widget * ratio;
        const QSize size = QSizeF(screen).scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
        pixels_ = {QPoint((room.width() - size.width()) / 2, (room.height() - size.height()) / 2), size};
    }

    QSize screen() const { return screen_; }
    qreal ratio() const { return ratio_; }
    /// In real pixels.
    QRect pixels() const { return pixels_; }

    QPointF toScreen(QPointF inWidget) const {
        const QPointF inside = inWidget * ratio_ - pixels_.topLeft();
        return {inside.x() * screen_.width() / pixels_.width(),
                inside.y() * screen_.height() / pixels_.height()};
    }

    QRectF toWidget(const QRectF& onScreen) const {
        const qreal zoom = static_cast<qreal>(pixels_.width()) / screen_.width();
        return {(onScreen.topLeft() * zoom + pixels_.topLeft()) / ratio_, onScreen.size() * zoom / ratio_};
    }

private:
    QSize screen_;
    qreal ratio_;
    QRect pixels_;
};

}  // namespace loopgraph
