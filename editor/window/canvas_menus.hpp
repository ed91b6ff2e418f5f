#pragma once

#include <QObject>

class QMenu;

namespace loopgraph {

class Canvas;
class CanvasEditor;
class Commands;
class Document;

/// The commands that work on the canvas, in the menu bar and in its context menu.
class CanvasMenus final : public QObject {
    Q_OBJECT

public:
    CanvasMenus(CanvasEditor& editor, Commands& commands);

    void fillEdit(QMenu* menu);
    void fillSelect(QMenu* menu);
    void fillInsert(QMenu* menu);
    void fillArrange(QMenu* menu);
    void fillView(QMenu* menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addAlignments(QMenu* menu);
    void addVerbs(QMenu* menu);
    void addKinds(QMenu* menu);
    void showContextMenu(QPoint view, bool byMouse);

    CanvasEditor& editor_;
    Canvas& canvas_;
    Document& document_;
    Commands& commands_;
    QMenu* kinds_ = nullptr;
    QMenu* verbs_ = nullptr;
    QMenu* tags_ = nullptr;
    QMenu* alignments_ = nullptr;
};

}  // namespace loopgraph
