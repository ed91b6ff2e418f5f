#pragma once

#include <optional>

#include <QObject>
#include <QPointF>

#include "editor/tools/edit/edit.hpp"

namespace loopgraph {

class Canvas;
class Document;
class TextPrompt;

/// What mouse, keys and menus can ask of the canvas. Where no place is given, the selection is meant.
class CanvasEditor final : public QObject {
    Q_OBJECT

public:
    explicit CanvasEditor(Canvas& canvas);

    Canvas& canvas() const { return canvas_; }
    std::optional<Place> onlySelected() const;

    /// Commands that put something down use this point of the scene while it is set, as a context menu does.
    void setPointer(std::optional<QPointF> point) { pointer_ = point; }
    /// Where something new would go: at the pointer, beside the selection, or in the middle of the view.
    Point spotForNew() const;

    void addLoop(QPointF point);
    void addNote();
    void addGroup();
    /// Asks for the name of a loop, old or new, and draws an arrow to it.
    void connectByName(Verb verb);
    /// For the verbs without a target.
    void addTag(Verb verb);

    /// Lets the user type a name, a note's text or a transition's rule in its place.
    void editText(const Place& place);
    /// Likewise for a loop that has just been made, as part of the same undo step.
    void nameNewLoop(const Place& loop);

    void cut();
    void copy() const;
    void paste();
    void duplicate();
    void remove();

    void toggleCollapsed(const Selection& groups);
    void nudge(QPoint direction, bool isRepeat);

    void selectAll();
    void selectNeighbour(QPoint direction, bool extends);
    /// Goes through the transitions of the selected loop or group.
    void selectTransition(int offset);
    void selectTarget();
    /// From a transition to its owner, from that to its group, and at last to nothing.
    void selectAround();

signals:
    void reported(const QString& status);

private:
    void askName(const Place& owner, const QString& series);
    void askRule(const Place& transition);
    void askNoteText(const Place& note, const QString& series);

    Canvas& canvas_;
    Document& document_;
    TextPrompt* prompt_;
    std::optional<QPointF> pointer_;
    int nudges_ = 0;
};

}  // namespace loopgraph
