#pragma once

#include <memory>

#include <QPointF>

#include "core/model/place.hpp"

class QPainter;

namespace loopgraph {

class Canvas;
class CanvasEditor;
class Document;

/// One drag on the canvas. It changes the document only in finish(), as one undo step; destroying it
/// sooner cancels it. It must not outlive the game that it began on.
class Gesture {
public:
    explicit Gesture(CanvasEditor& editor);
    virtual ~Gesture();

    /// The pointer is at that point of the scene.
    virtual void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    virtual void finish() = 0;
    /// In the scene's coordinates.
    virtual void paint(QPainter& /*painter*/) const {}

protected:
    CanvasEditor& editor_;
    Canvas& canvas_;
    Document& document_;
};

/// Selects what a rectangle touches, in addition to what is selected.
std::unique_ptr<Gesture> dragBand(CanvasEditor& editor, QPointF from);

/// Moves the selection, held by `handle`, and puts it into the group where it is dropped.
std::unique_ptr<Gesture> dragSelection(CanvasEditor& editor, const Place& handle, QPointF from);

/// Draws a new arrow from a loop or group; or, given a transition, takes its head to another loop.
std::unique_ptr<Gesture> dragArrowHead(CanvasEditor& editor, const Place& place);

/// Slides a label along its arrow.
std::unique_ptr<Gesture> dragLabel(CanvasEditor& editor, const Place& transition);

std::unique_ptr<Gesture> dragArrowMiddle(CanvasEditor& editor, const Place& transition);

}  // namespace loopgraph
