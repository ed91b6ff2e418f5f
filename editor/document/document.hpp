#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <QObject>
#include <QStringList>

#include "core/model/files.hpp"
#include "editor/tools/edit/edit.hpp"

class QUndoStack;

namespace loopgraph {

class OpenScripts;

/// The game that is being edited, with its history and what is selected in it. Canvas and panels show
/// this value and own none of it.
class Document final : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Game&)>;
    using SelectingChange = std::function<void(Game&, Selection&)>;

    explicit Document(QObject* parent = nullptr);

    const Game& game() const { return game_; }
    /// Each of its places exists in game(), also while changed() is being emitted.
    const Selection& selection() const { return selection_; }
    QUndoStack& history() const { return *history_; }
    /// The game, or one of its scripts.
    bool isModified() const;

    /// The game's file; empty if it has none yet.
    const QString& path() const { return path_; }
    void setPath(const QString& path);
    /// The files beside the game, with the scripts' unsaved text as it is now. Any thread may use them.
    std::shared_ptr<const Files> files() const;
    OpenScripts& scripts() const { return *scripts_; }

    /// Starts afresh with that game, as unmodified and with nothing to undo.
    void reset(Game game, const QString& path);

    /// One undo step, called `what`; none if nothing changes. Edits in a row with the same `series` share a
    /// step, as the letters of a word do. If `change` throws EditError, nothing changes, and the reason is
    /// both returned and announced by refused().
    std::optional<QString> edit(const QString& what, const Change& change, const QString& series = {});
    std::optional<QString> edit(const QString& what, const SelectingChange& change,
                                const QString& series = {});

    /// One undo step that takes a game from a file as it is. Unlike an edit, it never upgrades the version.
    void replace(const QString& what, Game game);

    /// Whether the latest change continued a series, so that more are likely to follow at once.
    bool isInASeries() const { return isInASeries_; }

    void select(Selection selection);
    /// Selects the place, and has the canvas bring it into view.
    void goTo(const Place& place);

signals:
    /// By an edit, undo, redo or reset.
    void changed();
    /// Follows changed() where both happen.
    void selectionChanged();
    /// Follows the changed() of a reset.
    void wasReset();
    /// The whole game has just been arranged by automatic layout.
    void laidOut();
    /// The user has picked a variable to look at; empty for none.
    void variablePicked(const std::string& name);
    /// The user is at that line of the dialogue of a loop or a transition.
    void linePicked(const loopgraph::Place& owner, std::size_t line);
    /// The user wants to write the dialogue of what is selected.
    void dialogueRequested();
    /// A file is to be put beside a game that has no folder yet. The slot may save the game.
    void folderNeeded();
    /// An edit has made the game version 2. There is a line for each unknown field that had to be renamed.
    void upgraded(const QStringList& renamedFields);
    void pathChanged();
    /// A script was edited, and the typing has paused; or a file that files() was asked for changed on disk.
    void filesChanged();
    void modifiedChanged();
    void refused(const QString& reason);
    void revealRequested(const loopgraph::Place& place);

private:
    class UndoStep;
    void setState(Game game, Selection selection, const QString& series = {});

    Game game_;
    Game stored_;  ///< As its file has it, and so as players may have saves of it.
    Selection selection_;
    QString series_;
    bool isInASeries_ = false;
    QString path_;
    QUndoStack* history_;
    OpenScripts* scripts_;
};

/// Null unless one loop is selected, and nothing else.
const Loop* selectedLoopOf(const Document& document);

}  // namespace loopgraph
