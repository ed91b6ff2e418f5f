#pragma once

#include <memory>
#include <optional>

#include <QObject>

class QDockWidget;
class QMainWindow;
class QMenu;
class QToolBar;

namespace loopgraph {

class Banner;
class Canvas;
class Commands;
class FileMenu;
class PlayTest;

/// The play-test's commands and docks in the main window.
class PlayMenu final : public QObject {
    Q_OBJECT

public:
    PlayMenu(QMainWindow& window, Canvas& canvas, Banner& banner, FileMenu& files);
    ~PlayMenu() override;

    PlayTest& test() const;
    QWidget& timeline() const;

    /// The game goes above `side`, before that has tabs; the other panels go behind these two.
    void addGameDock(QDockWidget* side);
    void addPanelDocks(QDockWidget* side, QDockWidget* bottom);
    void addCommands(Commands& commands, QMenu* menu);
    static void addButtons(const Commands& commands, QToolBar& bar);

    void stop();
    void playWitness(const QString& witness);
    /// A test or a recording, on the timeline.
    void openPlayFile(const QString& path);

signals:
    void stateChanged();
    void traced(const QString& line);
    void reported(const QString& status);
    void scriptFailed(const QString& path, int line, const QString& message);
    /// The run stands at a step without an error.
    void ranSoundly();

protected:
    bool eventFilter(QObject* gameDock, QEvent* event) override;

private:
    struct Parts;

    void addDebuggerCommands(Commands& commands, QMenu* menu);
    void addSpeeds(Commands& commands, QMenu* menu);
    void playFromSelection();
    void keepAsTest();
    /// A script that is being worked on stays on show as plays start and stop.
    QDockWidget* scriptInFront() const;
    void showGame();
    void hideGame();
    void tellIf(const std::optional<QString>& obstacle);

    QMainWindow& window_;
    Canvas& canvas_;
    Banner& banner_;
    FileMenu& files_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace loopgraph
