#pragma once

#include <vector>

#include "editor/preview/preview_picture.hpp"

namespace loopgraph {

/// The preview's picture, with the loop's areas on it to draw, select, move, resize and delete.
class AreaEditor final : public PreviewPicture {
    Q_OBJECT

public:
    explicit AreaEditor(Document& document);

    /// Adds an area in the middle of the screen, as if it had been drawn there.
    void addInTheMiddle();
    /// The transition whose area lies at that point of the widget.
    std::optional<Place> areaAt(QPointF point) const;
    /// What the user can do next.
    QString hint() const;

signals:
    /// The user wants to edit the selected transition.
    void inspectRequested();

private:
    struct AreaDrag {
        std::optional<Place> place;  ///< None while a new area is drawn.
        Qt::Edges edges;             ///< None while the whole area is moved.
        QPointF from;
        std::optional<Box> box = {};  ///< None until the pointer has really moved.
    };

    /// Not during a transition's lines, when nothing can be clicked.
    bool showsAreas() const;
    /// One transition for each area, although several may share it.
    std::vector<Place> areas() const;
    /// The selected transition, if it is a choice or a signal of the loop that is shown.
    std::optional<Place> selected() const;
    std::optional<Box> areaOf(const std::optional<Place>& place) const;
    AreaDrag dragAt(QPointF point, Qt::KeyboardModifiers modifiers) const;
    Box draggedBox(QPointF to) const;
    void add(const Box& box);
    void change(const QString& what, const Place& place, const std::optional<Box>& box,
                const QString& series = {});
    void nudge(QPoint direction, const QKeyEvent& event);
    void remove();
    void selectLoop();

    bool focusNextPrevChild(bool next) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    std::optional<AreaDrag> drag_;
    std::optional<Box> unnamed_;  ///< Drawn, and waiting for its name.
    int nudges_ = 0;
};

}  // namespace loopgraph
