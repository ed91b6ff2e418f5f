#pragma once

#include <QObject>

#include "editor/document/document.hpp"
#include "editor/shell/commands.hpp"

class QMenu;

namespace loopgraph {

class Canvas;
class CanvasEditor;

/// The commands that work on the canvas, in the menu bar and in its context menu.
class CanvasMenus final : public QObject {
    Q_OBJECT

public:
    CanvasMenus(CanvasEditor& editor, Commands& commands);

    /// Gives another view of the selection the same context menu, and the shortcuts that have Ctrl in them.
    void shareWith(QWidget& view);

    void fillEdit(QMenu* menu);
    void fillSelect(QMenu* menu);
    void fillInsert(QMenu* menu);
    void fillArrange(QMenu* menu);
    void fillView(QMenu* menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* add(QMenu* menu, Command command);
    /// A command that makes one edit. `command.run` is filled in.
    QAction* addEdit(QMenu* menu, Command command, const Document::SelectingChange& change);
    void addAlignments(QMenu* menu);
    void addFrameColours(QMenu* menu);
    void addVerbs(QMenu* menu);
    void addKinds(QMenu* menu);
    QMenu* makeContextMenu();

    CanvasEditor& editor_;
    Canvas& canvas_;
    Document& document_;
    Commands& commands_;
    QMenu* kinds_ = nullptr;
    QMenu* verbs_ = nullptr;
    QMenu* tags_ = nullptr;
    QMenu* alignments_ = nullptr;
    QMenu* frameColours_ = nullptr;
};

}  // namespace loopgraph
