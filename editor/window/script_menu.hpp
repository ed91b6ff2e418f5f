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
    /// Shows the play-test's script errors in the pane.
    void follow(const PlayTest& test);
    ScriptPane& pane() { return pane_; }

private:
    void addOrOpen();
    bool addScript();
    void offerExisting(const std::string& name);
    /// To the selected loops, but for those that run a C++ body.
    void assignScript(const std::string& name);
    /// The one in the pane, or else the selected loop's.
    QString currentScript() const;
    void openInExternalEditor();
    void adjustDockWidth();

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
