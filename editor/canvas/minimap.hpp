#pragma once

#include <QPixmap>
#include <QWidget>

#include "editor/canvas/camera.hpp"

class QTimer;

namespace loopgraph {

class Canvas;

/// The whole diagram in a corner of the canvas, while some of it is out of view. A click or drag goes there.
class Minimap final : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(Canvas& canvas);

    void setWanted(bool wanted);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void followCanvas();
    void dropPicture();
    void redraw();

    Canvas& canvas_;
    QTimer* staleness_;
    QPixmap picture_;
    CanvasCamera camera_;
    bool wanted_ = true;
};

}  // namespace loopgraph
