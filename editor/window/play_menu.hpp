#pragma once

#include <QObject>

#include "editor/playtest/play_test.hpp"

class QDockWidget;
class QMainWindow;
class QMenu;
class QToolBar;

namespace loopgraph {

class Banner;
class Commands;

/// The play-test's commands and docks in the main window.
class PlayMenu final : public QObject {
    Q_OBJECT

public:
    PlayMenu(QMainWindow& window, Canvas& canvas, Banner& banner);

    void addDocks(QDockWidget* side, QDockWidget* bottom);
    void addCommands(Commands& commands, QMenu* menu);
    static void addButtons(const Commands& commands, QToolBar& bar);
    void stop() { test_.stop(); }

signals:
    void stateChanged();
    void traced(const QString& line);

private:
    void play();

    QMainWindow& window_;
    Canvas& canvas_;
    Banner& banner_;
    PlayTest test_;
    QDockWidget* gameDock_ = nullptr;
};

}  // namespace loopgraph
