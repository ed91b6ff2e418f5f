#include "editor/shell/docks.hpp"

#include <algorithm>

#include <QBoxLayout>
#include <QDockWidget>
#include <QMainWindow>
#include <QSettings>

namespace loopgraph {
namespace {

constexpr int layoutVersion = 2;

/// A tab names its dock already, and can be dragged, so a title bar as well would only take room.
void hideTitleWhileTabbed(QMainWindow& window, QDockWidget* dock) {
    const bool isTabbed =
        !dock->isFloating() && !std::ranges::all_of(window.tabifiedDockWidgets(dock), &QWidget::isHidden);
    if (isTabbed == (dock->titleBarWidget() != nullptr)) return;
    QWidget* old = dock->titleBarWidget();
    QWidget* blank = isTabbed ? new QWidget : nullptr;
    if (blank) (new QHBoxLayout(blank))->setContentsMargins({});
    dock->setTitleBarWidget(blank);
    delete old;
}

}  // namespace

QDockWidget* addDock(QMainWindow& window, Qt::DockWidgetArea area, const QString& name, const QString& title,
                     QWidget* content, QDockWidget* beside) {
    auto* dock = new QDockWidget(title, &window);
    dock->setObjectName(name + "Dock");
    dock->setWidget(content);
    window.addDockWidget(area, dock);
    if (beside) {
        window.tabifyDockWidget(beside, dock);
        beside->raise();
    }
    const auto refreshTitles = [&window] {
        for (QDockWidget* each : window.findChildren<QDockWidget*>()) hideTitleWhileTabbed(window, each);
    };
    QObject::connect(dock, &QDockWidget::visibilityChanged, &window, refreshTitles, Qt::QueuedConnection);
    QObject::connect(dock, &QDockWidget::dockLocationChanged, &window, refreshTitles, Qt::QueuedConnection);
    return dock;
}

void showDock(QDockWidget* dock) {
    dock->show();
    dock->raise();
}

void resizeDock(QMainWindow& window, QDockWidget* dock, int size, Qt::Orientation orientation) {
    if (dock->window() == &window && size > 0) window.resizeDocks({dock}, {size}, orientation);
}

void rememberLayout(const QMainWindow& window) {
    QSettings settings;
    settings.setValue("window/geometry", window.saveGeometry());
    settings.setValue("window/docks", window.saveState(layoutVersion));
}

void recallLayout(QMainWindow& window) {
    const QSettings settings;
    window.restoreGeometry(settings.value("window/geometry").toByteArray());
    window.restoreState(settings.value("window/docks").toByteArray(), layoutVersion);
    // A floating dock that shows before its window does would lie behind it.
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        if (!dock->isFloating() || dock->isHidden()) continue;
        dock->hide();
        QMetaObject::invokeMethod(dock, &QWidget::show, Qt::QueuedConnection);
    }
}

}  // namespace loopgraph
