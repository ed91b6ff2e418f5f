#pragma once

#include <QIconEngine>
#include <QPainter>

namespace loopgraph {

/// An icon that is painted afresh at each size. Qt's own base would leave the pixmap's background unset.
class PaintedIcon : public QIconEngine {
public:
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }
};

}  // namespace loopgraph
