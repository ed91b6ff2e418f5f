#include "editor/shell/full_screen_dock.hpp"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

#include "editor/shell/docks.hpp"

namespace loopgraph {

FullScreenDock::FullScreenDock(QMainWindow& window, QDockWidget& dock)
    : window_(window), top_(dock.window()) {
    showDock(&dock);
    if (top_ == &window) {
        layout_ = window.saveState();
        hidden_ = {window.centralWidget(), window.menuBar(), window.statusBar()};
        for (QToolBar* bar : window.findChildren<QToolBar*>(QString(), Qt::FindDirectChildrenOnly))
            hidden_ << bar;
        for (QDockWidget* other : window.findChildren<QDockWidget*>()) {
            if (other != &dock && other->window() == &window) hidden_ << other;
        }
        hidden_.removeIf([](const QWidget* widget) { return widget->isHidden(); });
        for (QWidget* widget : hidden_) widget->hide();
    }
    top_->setWindowState(top_->windowState() | Qt::WindowFullScreen);
}

FullScreenDock::~FullScreenDock() {
    if (top_) top_->setWindowState(top_->windowState() & ~Qt::WindowFullScreen);
    for (QWidget* widget : hidden_) {
        if (widget) widget->show();
    }
    if (!layout_.isEmpty()) window_.restoreState(layout_);
}

}  // namespace loopgraph
