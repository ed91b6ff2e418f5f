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

/// Does nothing to one that floats.
void resizeDock(QMainWindow& window, QDockWidget* dock, int size, Qt::Orientation orientation);

/// The window's place and those of its docks, from one run to the next.
void rememberLayout(const QMainWindow& window);
void recallLayout(QMainWindow& window);

}  // namespace loopgraph
