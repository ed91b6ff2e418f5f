#pragma once

#include <memory>

#include <QObject>
#include <QSize>

#include "editor/canvas/canvas.hpp"
#include "editor/playtest/game_pane.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/playtest/run_highlighter.hpp"
#include "editor/playtest/run_panel.hpp"
#include "editor/playtest/status_box.hpp"
#include "editor/playtest/tests_panel.hpp"
#include "editor/playtest/timeline.hpp"
#include "editor/playtest/trace_panel.hpp"
#include "editor/shell/full_screen_dock.hpp"

class QDockWidget;
class QMainWindow;

namespace loopgraph {

/// The play-test with its views, and where those lie in the main window.
class PlayDocks final : public QObject {
    Q_OBJECT

public:
    PlayDocks(QMainWindow& window, Canvas& canvas);

    PlayTest& test() { return test_; }
    GamePane& pane() { return pane_; }
    QWidget& timeline() { return timeline_; }

    /// The game goes above `side`, before that has tabs; the other panels go behind it and `bottom`.
    void addGameDock(QDockWidget* side);
    void addPanelDocks(QDockWidget* bottom);

    void runTests();
    void toggleFullScreen();
    void giveGameTheKeyboard();

signals:
    void playFileRequested(const QString& path);

protected:
    bool eventFilter(QObject* gameDock, QEvent* event) override;

private:
    /// A script that is being worked on stays on show as plays start and stop.
    QDockWidget* scriptInFront() const;
    void showGame();
    void hideGame();

    QMainWindow& window_;
    Canvas& canvas_;
    GamePane pane_;
    PlayTest test_{canvas_.document(), pane_};
    RunHighlighter highlighter_{canvas_, test_};
    StatusBox status_{test_, canvas_};
    Timeline timeline_{test_, canvas_};
    RunPanel run_{test_};
    TracePanel trace_{test_};
    TestsPanel tests_{canvas_, test_};
    std::unique_ptr<FullScreenDock> fullScreen_;
    QDockWidget* gameDock_ = nullptr;
    QDockWidget* runDock_ = nullptr;
    QDockWidget* testsDock_ = nullptr;
    QDockWidget* sideDock_ = nullptr;
    QSize gameSize_{460, 286};
    int editingWidth_ = 0;  ///< Of the side docks, while the game does not widen them.
};

}  // namespace loopgraph
