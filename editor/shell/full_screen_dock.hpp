#pragma once

#include <QPointer>
#include <QWidget>

class QDockWidget;
class QMainWindow;

namespace loopgraph {

/// While it lives, the dock has the whole screen. It stays in its window, so the window's keys still work.
class FullScreenDock {
public:
    FullScreenDock(QMainWindow& window, QDockWidget& dock);
    ~FullScreenDock();

private:
    QMainWindow& window_;
    QPointer<QWidget> top_;
    QByteArray layout_;
    QList<QPointer<QWidget>> hidden_;
};

}  // namespace loopgraph
