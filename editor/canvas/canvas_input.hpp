#pragma once

#include <memory>
#include <optional>

#include <QObject>
#include <QPointF>

#include "editor/diagram/diagram.hpp"

class QKeyEvent;
class QMouseEvent;
class QTimer;
class QWheelEvent;

namespace loopgraph {

class Canvas;
class CanvasEditor;
class Gesture;

/// Turns the mouse, the wheel and the arrow keys on a canvas into selections, gestures and camera moves.
class CanvasInput final : public QObject {
    Q_OBJECT

public:
    explicit CanvasInput(CanvasEditor& editor);
    ~CanvasInput() override;

signals:
    /// What the pointer could do where it is.
    void hintChanged(const QString& hint);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The left button is down, and may yet become a drag.
    struct PendingPress {
        QPointF view;
        std::optional<Hit> hit;
        bool toggles;
    };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void doubleClick(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    bool key(const QKeyEvent& event);
    void hover(std::optional<Hit> hit);
    void showToolTip(QPoint view);

    std::unique_ptr<Gesture> gestureFor(const PendingPress& press);
    void drag();
    void scrollAtEdge();
    void cancel();

    CanvasEditor& editor_;
    Canvas& canvas_;
    QTimer* edgeScroll_;
    std::optional<PendingPress> press_;
    std::unique_ptr<Gesture> gesture_;
    QPointF pointer_;  // In the view.
    Qt::KeyboardModifiers modifiers_;
    bool panning_ = false;
    bool spaceIsDown_ = false;
};

}  // namespace loopgraph
