#pragma once

#include <QString>

class QDockWidget;
class QMainWindow;
class QWidget;

namespace loopgraph {

/// A dock with that content, tabbed behind `beside` if that is given. Its object name is `name` + "Dock".
QDockWidget* addDock(QMainWindow& window, Qt::DockWidgetArea area, const QString& name, const QString& title,
                     QWidget* content, QDockWidget* beside = nullptr);

/// Shows the dock, and brings its tab to the front.
void showDock(QDockWidget* dock);

}  // namespace loopgraph
