#pragma once

#include <QDateTime>

#include "editor/playtest/handover.hpp"
#include "editor/scripts/build_panel.hpp"
#include "loopgraph/body.hpp"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace loopgraph {

class Banner;
class Commands;
class Document;
class FileMenu;
class PlayTest;
class ScriptPane;
struct BodyCrash;

/// What a game's own editor has, and the plain one lacks.
struct LinkedCpp {
    Bodies bodies{};
    QString game{};         ///< The file or folder of the game that they are for. Empty for any.
    QStringList options{};  ///< Of the command line, for the editor that takes this one's place.
};

/// Builds a game's own editor, with its C++ bodies linked in, and puts that in this one's place. The document
/// and the play come along, as they do after a crash in a body.
class CppMenu final : public QObject {
    Q_OBJECT

public:
    CppMenu(QMainWindow& window, PlayTest& test, FileMenu& files, Banner& banner, ScriptPane& sources);

    void addDock(QDockWidget* beside);
    void addCommands(Commands& commands, QMenu* menu);

    void link(LinkedCpp linked);
    /// Takes up what the editor before has left in that folder, if any, and from now on outlasts a body's
    /// crash. False if nothing was left.
    bool takeOver(const QString& folder);

signals:
    /// Why this editor has taken the place of another.
    void cameBack(const QString& reason);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString gameFolder() const;
    /// Whether the bodies of this program are those of the document.
    bool isOwnEditor() const;
    /// Nothing if the document has no C++ project.
    std::optional<QString> buildFolder() const;
    void followDocument();
    void offerBuild();
    void build();
    void openBuilt();
    EditorState state() const;
    /// For the editor that may follow. False if it cannot be written.
    bool note(const EditorState& now);
    void restore(const EditorState& before, const std::optional<BodyCrash>& crash);
    void reportCrash(const BodyCrash& crash, const QString& outcome);

    QMainWindow& window_;
    PlayTest& test_;
    Document& document_;
    FileMenu& files_;
    Banner& banner_;
    ScriptPane& sources_;
    BuildPanel panel_;
    QDockWidget* dock_ = nullptr;
    LinkedCpp linked_;
    QString program_;
    QDateTime builtAt_;
    std::optional<Handover> handover_;
    int crashes_ = 0;
    bool isRestoring_ = false;
    bool knowsOfRebuild_ = false;  ///< The user does, and is not told again with each letter.
};

}  // namespace loopgraph
