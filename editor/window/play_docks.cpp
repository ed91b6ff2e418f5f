#include "editor/window/play_docks.hpp"

#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>
#include <QStatusBar>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/playtest/game_pane.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/playtest/run_highlighter.hpp"
#include "editor/playtest/run_panel.hpp"
#include "editor/playtest/status_box.hpp"
#include "editor/playtest/tests_panel.hpp"
#include "editor/playtest/timeline.hpp"
#include "editor/playtest/trace_panel.hpp"
#include "editor/shell/docks.hpp"
#include "editor/shell/full_screen_dock.hpp"

namespace loopgraph {

struct PlayDocks::PlayViews {
    explicit PlayViews(Canvas& on) : canvas(on) {}

    Canvas& canvas;
    GamePane pane;
    PlayTest test{canvas.document(), pane};
    RunHighlighter highlighter{canvas, test};
    StatusBox status{test, canvas};
    Timeline timeline{test, canvas};
    RunPanel run{test};
    TracePanel trace{test};
    TestsPanel tests{canvas};
};

PlayDocks::PlayDocks(QMainWindow& window, Canvas& canvas)
    : window_(window), canvas_(canvas), views_(std::make_unique<PlayViews>(canvas)) {
    connect(&test(), &PlayTest::started, this, &PlayDocks::showGame);
    connect(&test(), &PlayTest::stopped, this, &PlayDocks::hideGame);
    connect(&test(), &PlayTest::changed, this, [this] {
        // The user must be able to see why the game stands still.
        if (!views_->status.isHidden()) fullScreen_.reset();
    });
    connect(&test(), &PlayTest::halted, this, [this](const Halt& halt) {
        // A script shares the stack's place, and shows its own errors.
        if (halt.where.file.empty()) showDock(runDock_);
    });
    connect(&canvas.document(), &Document::revealRequested, this, [this] {
        if (views_->pane.hasFocus()) canvas_.setFocus();
    });
    connect(&views_->pane, &GamePane::fullScreenToggled, this, &PlayDocks::toggleFullScreen);
    connect(&views_->tests, &TestsPanel::openRequested, this, &PlayDocks::playFileRequested);
}

PlayDocks::~PlayDocks() = default;

PlayTest& PlayDocks::test() const {
    return views_->test;
}

QWidget& PlayDocks::timeline() const {
    return views_->timeline;
}

void PlayDocks::addGameDock(QDockWidget* side) {
    sideDock_ = side;
    gameDock_ = addDock(window_, Qt::RightDockWidgetArea, "game", tr("Game"), &views_->pane);
    window_.splitDockWidget(gameDock_, side, Qt::Vertical);
    gameDock_->hide();
    gameDock_->installEventFilter(this);
}

void PlayDocks::addPanelDocks(QDockWidget* bottom) {
    runDock_ = addDock(window_, Qt::RightDockWidgetArea, "run", tr("Run"), &views_->run, sideDock_);
    runDock_->hide();
    addDock(window_, Qt::BottomDockWidgetArea, "trace", tr("Trace"), &views_->trace, bottom);
    testsDock_ = addDock(window_, Qt::BottomDockWidgetArea, "tests", tr("Tests"), &views_->tests, bottom);
}

void PlayDocks::runTests() {
    fullScreen_.reset();
    showDock(testsDock_);
    views_->tests.runAll();
}

void PlayDocks::toggleFullScreen() {
    if (!test().debugger()) return;
    fullScreen_ = fullScreen_ ? nullptr : std::make_unique<FullScreenDock>(window_, *gameDock_);
    giveGameTheKeyboard();
}

void PlayDocks::giveGameTheKeyboard() {
    views_->pane.activateWindow();
    views_->pane.setFocus();
}

bool PlayDocks::eventFilter(QObject* /*gameDock*/, QEvent* event) {
    if (event->type() != QEvent::Close) return false;
    // Really closing a floating dock would destroy the game's native window along with its own.
    event->ignore();
    test().debugger() ? test().stop() : gameDock_->hide();
    return true;
}

QDockWidget* PlayDocks::scriptInFront() const {
    auto* dock = window_.findChild<QDockWidget*>("scriptDock");
    return dock->visibleRegion().isEmpty() ? nullptr : dock;
}

void PlayDocks::showGame() {
    if (gameDock_->isHidden()) {
        editingWidth_ = window_.width() - canvas_.mapTo(&window_, canvas_.rect().topRight()).x() - 2;
        QDockWidget* script = scriptInFront();
        showDock(gameDock_);
        showDock(runDock_);
        if (script) script->raise();
        resizeDock(window_, gameDock_, std::max(gameSize_.width(), editingWidth_), Qt::Horizontal);
        const int rest = window_.statusBar()->y() - window_.centralWidget()->y() - gameSize_.height() - 1;
        resizeDock(window_, gameDock_, gameSize_.height(), Qt::Vertical);
        resizeDock(window_, runDock_, std::max(rest, 100), Qt::Vertical);
    }
    giveGameTheKeyboard();
}

void PlayDocks::hideGame() {
    if (!gameDock_->isFloating() && !fullScreen_) gameSize_.setWidth(gameDock_->width());
    fullScreen_.reset();
    gameDock_->hide();
    if (!scriptInFront()) {
        sideDock_->raise();
        resizeDock(window_, sideDock_, editingWidth_, Qt::Horizontal);
    }
    runDock_->hide();
    canvas_.activateWindow();
    canvas_.setFocus();
}

}  // namespace loopgraph
