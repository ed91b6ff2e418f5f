#pragma once

#include <memory>

#include <QObject>
#include <QSize>

class QDockWidget;
class QMainWindow;

namespace loopgraph {

class Canvas;
class FullScreenDock;
class PlayTest;

/// The play-test with its views, and where those lie in the main window.
class PlayDocks final : public QObject {
    Q_OBJECT

public:
    PlayDocks(QMainWindow& window, Canvas& canvas);
    ~PlayDocks() override;

    PlayTest& test() const;
    QWidget& timeline() const;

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
    struct PlayViews;

    /// A script that is being worked on stays on show as plays start and stop.
    QDockWidget* scriptInFront() const;
    void showGame();
    void hideGame();

    QMainWindow& window_;
    Canvas& canvas_;
    std::unique_ptr<PlayViews> views_;
    std::unique_ptr<FullScreenDock> fullScreen_;
    QDockWidget* gameDock_ = nullptr;
    QDockWidget* runDock_ = nullptr;
    QDockWidget* testsDock_ = nullptr;
    QDockWidget* sideDock_ = nullptr;
    QSize gameSize_{460, 286};
    int editingWidth_ = 0;  ///< Of the side docks, while the game does not widen them.
};

}  // namespace loopgraph
