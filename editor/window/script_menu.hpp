#pragma once

#include "editor/scripts/script_pane.hpp"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace loopgraph {

class Banner;
class Commands;
class FileMenu;
class PlayTest;

/// The script pane's dock and commands in the main window.
class ScriptMenu final : public QObject {
    Q_OBJECT

public:
    ScriptMenu(QMainWindow& window, Document& document, FileMenu& files, Banner& banner);

    void addDock(QDockWidget* beside);
    void addCommands(Commands& commands, QMenu* menu);
    /// Has the pane show the errors of its scripts.
    void follow(const PlayTest& test);
    ScriptPane& pane() { return pane_; }

private:
    void addOrOpen();
    bool addScript();
    void offerExisting(const std::string& name);
    /// To the selected loops.
    void giveScript(const std::string& name);
    /// The one on show, or else the selected loop's.
    QString scriptAtHand() const;
    void openInOwnEditor();
    void makeRoom();

    QMainWindow& window_;
    Document& document_;
    FileMenu& files_;
    Banner& banner_;
    ScriptPane pane_;
    QDockWidget* dock_ = nullptr;
    QDockWidget* beside_ = nullptr;
    std::optional<int> widthBefore_;
};

}  // namespace loopgraph
