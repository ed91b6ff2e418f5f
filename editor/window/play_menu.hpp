#pragma once

#include <optional>
#include <string>

#include "editor/document/background_worker.hpp"

class QMenu;
class QToolBar;

namespace loopgraph {

class Banner;
class Commands;
class Document;
class FileMenu;
class PlayDocks;
class PlayTest;
struct Reachability;

/// The ways to start a play-test, and to keep one.
class PlayMenu final : public QObject {
    Q_OBJECT

public:
    PlayMenu(PlayDocks& docks, Banner& banner, FileMenu& files);

    void addCommands(Commands& commands, QMenu* menu);
    static void addButtons(const Commands& commands, QToolBar& bar);

    void playWitness(const QString& witness);
    /// A test or a recording, on the timeline.
    void openPlayFile(const QString& path);
    /// The file that a host records to.
    void watch(const QString& path);

signals:
    void reported(const QString& status);

private:
    void askWhatToWatch();
    void playFromSelection();
    void playRoute(const Reachability& route, const std::string& id);
    void keepAsTest();
    /// After each try to start a play, which also ends the search for the one before.
    void reportObstacle(const std::optional<QString>& obstacle);

    PlayDocks& docks_;
    PlayTest& test_;
    Document& document_;
    Banner& banner_;
    FileMenu& files_;
    QString watched_;
    BackgroundWorker search_;
    QMetaObject::Connection arrival_;  // Waits for the play to the selected loop to end.
};

}  // namespace loopgraph
