#pragma once

#include "editor/preview/preview_pane.hpp"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace loopgraph {

class Canvas;
class Commands;
class FileMenu;
class PlayTest;

/// The preview's place in the window, and its commands.
class PreviewDock {
public:
    explicit PreviewDock(Document& document) : document_(document), pane_(document) {}

    PreviewPane& pane() { return pane_; }
    /// Call it before any other dock is added at the bottom. It makes way while the game itself is shown.
    QDockWidget* addTo(QMainWindow& window, const PlayTest& test);
    void addCommands(Commands& commands, QMenu* insert, QMenu* view, Canvas& canvas);

private:
    Document& document_;
    PreviewPane pane_;
    QDockWidget* dock_ = nullptr;
    bool hasMadeWay_ = false;
};

/// Lets the user drop images, sounds and fonts on the canvas, and offers to save a game that has no folder
/// for them yet.
void acceptAssets(Canvas& canvas, FileMenu& files);

}  // namespace loopgraph
