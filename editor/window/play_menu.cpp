#include "editor/window/play_menu.hpp"

#include <QDockWidget>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QToolBar>
#include <QToolButton>

#include "editor/canvas/canvas.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/shell/typing.hpp"

namespace loopgraph {

PlayMenu::PlayMenu(QMainWindow& window, Canvas& canvas, Banner& banner)
    : window_(window), canvas_(canvas), banner_(banner), test_(canvas) {
    connect(&test_, &PlayTest::traced, this, &PlayMenu::traced);
}

void PlayMenu::addDocks(QDockWidget* side, QDockWidget* bottom) {
    gameDock_ = addDock(window_, Qt::RightDockWidgetArea, "game", tr("Game"), &test_);
    window_.splitDockWidget(gameDock_, side, Qt::Vertical);
    gameDock_->hide();
    auto* trace = new QPlainTextEdit;
    trace->setReadOnly(true);
    trace->setMaximumBlockCount(5000);
    addDock(window_, Qt::BottomDockWidgetArea, "trace", tr("Trace"), trace, bottom);
    connect(&test_, &PlayTest::traced, trace, &QPlainTextEdit::appendPlainText);
    connect(&test_, &PlayTest::started, this, [this] {
        showDock(gameDock_);
        window_.resizeDocks({gameDock_}, {480}, Qt::Horizontal);
        window_.resizeDocks({gameDock_}, {295}, Qt::Vertical);
        emit stateChanged();
    });
    connect(&test_, &PlayTest::stopped, this, [this, side] {
        gameDock_->hide();
        window_.resizeDocks({side}, {290}, Qt::Horizontal);
        canvas_.setFocus();
        emit stateChanged();
    });
}

void PlayMenu::addCommands(Commands& commands, QMenu* menu) {
    commands.add(menu, {"play", tr("&Play"), "F5", [this] { play(); }});
    commands.add(menu,
                 {"stop", tr("&Stop"), "Shift+F5", [this] { stop(); }, [this] { return test_.isPlaying(); }});
}

void PlayMenu::addButtons(const Commands& commands, QToolBar& bar) {
    commands.offer(bar, {"play"});
    static_cast<QToolButton*>(bar.widgetForAction(bar.actions().back()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    commands.offer(bar, {"stop"});
}

void PlayMenu::play() {
    finishTyping();
    banner_.withdraw("play");
    if (const auto reason = test_.start())
        banner_.post("play", tr("The game cannot be played yet. %1").arg(*reason));
}

}  // namespace loopgraph
