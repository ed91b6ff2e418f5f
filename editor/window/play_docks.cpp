#include "editor/window/play_docks.hpp"

#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>
#include <QStatusBar>

#include "editor/document/document.hpp"
#include "editor/shell/docks.hpp"

namespace loopgraph {

PlayDocks::PlayDocks(QMainWindow& window, Canvas& canvas) : window_(window), canvas_(canvas) {
    connect(&test_, &PlayTest::started, this, &PlayDocks::showGame);
    connect(&test_, &PlayTest::loopRestarted, this, &PlayDocks::giveGameTheKeyboard);
    connect(&test_, &PlayTest::stopped, this, &PlayDocks::hideGame);
    connect(&test_, &PlayTest::changed, this, [this] {
        // The user must be able to see why the game stands still.
        if (!status_.isHidden()) fullScreen_.reset();
    });
    connect(&test_, &PlayTest::halted, this, [this](const Halt& halt) {
        // A script shares the stack's place, and shows its own errors.
        if (halt.where.file.empty()) showDock(runDock_);
    });
    connect(&canvas.document(), &Document::revealRequested, this, [this] {
        if (pane_.hasFocus()) canvas_.setFocus();
    });
    connect(&pane_, &GamePane::fullScreenToggled, this, &PlayDocks::toggleFullScreen);
    connect(&tests_, &TestsPanel::openRequested, this, &PlayDocks::playFileRequested);
}

void PlayDocks::addGameDock(QDockWidget* side) {
    sideDock_ = side;
    gameDock_ = addDock(window_, Qt::RightDockWidgetArea, "game", tr("Game"), &pane_);
    window_.splitDockWidget(gameDock_, side, Qt::Vertical);
    gameDock_->hide();
    gameDock_->installEventFilter(this);
}

void PlayDocks::addPanelDocks(QDockWidget* bottom) {
    runDock_ = addDock(window_, Qt::RightDockWidgetArea, "run", tr("Run"), &run_, sideDock_);
    runDock_->hide();
    addDock(window_, Qt::BottomDockWidgetArea, "trace", tr("Trace"), &trace_, bottom);
    testsDock_ = addDock(window_, Qt::BottomDockWidgetArea, "tests", tr("Tests"), &tests_, bottom);
}

void PlayDocks::runTests() {
    fullScreen_.reset();
    showDock(testsDock_);
    tests_.runAll();
}

void PlayDocks::toggleFullScreen() {
    if (!test_.debugger()) return;
    fullScreen_ = fullScreen_ ? nullptr : std::make_unique<FullScreenDock>(window_, *gameDock_);
    giveGameTheKeyboard();
}

void PlayDocks::giveGameTheKeyboard() {
    pane_.activateWindow();
    pane_.setFocus();
}

bool PlayDocks::eventFilter(QObject* /*gameDock*/, QEvent* event) {
    if (event->type() != QEvent::Close) return false;
    // Really closing a floating dock would destroy the game's native window along with its own.
    event->ignore();
    test_.debugger() ? test_.stop() : gameDock_->hide();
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
