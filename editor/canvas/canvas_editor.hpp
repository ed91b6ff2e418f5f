#pragma once

#include <functional>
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
    /// Draws a new arrow from a loop or group, or moves the head of a transition. Without a target it adds a
    /// loop at that point. The user then types that loop's name, or else the new arrow's rule.
    void drawArrow(const Place& from, std::optional<std::size_t> target, QPointF point, bool pushes);
    /// Asks for the name of a loop, old or new, and draws an arrow to it.
    void connectByName(bool pushes);
    /// Adds a transition that has no target.
    void addTag(Verb verb);

    /// Lets the user type a name, a note's text or a transition's rule in its place.
    void editText(const Place& place);

    /// Ends a drag, which may have taken the selection from one group to another.
    void moveSelection(Point by, std::optional<std::size_t> oldGroup, std::optional<std::size_t> newGroup);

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
    void selectParent();

signals:
    void reported(const QString& status);
    /// A drag has taken the selection out of that group, and so away from its transitions.
    void leftGroup(const QString& message, std::size_t group);

private:
    /// Adds something, selects it, and asks for its text, all as one undo step.
    std::optional<QString> addAndAsk(const QString& what, const std::function<Place(Game&)>& add,
                                     std::optional<Place> arrowToIt = std::nullopt);
    void ask(const Place& place, const QString& series, std::optional<Place> arrowToIt = std::nullopt);

    Canvas& canvas_;
    Document& document_;
    TextPrompt* prompt_;
    std::optional<QPointF> pointer_;
    int seriesCount_ = 0;
};

}  // namespace loopgraph
