#pragma once

#include <optional>

#include <QStringList>

#include "editor/tools/edit/edit.hpp"

namespace loopgraph {

/// Where the user was, for the editor that takes this one's place after a rebuild or a crash.
struct EditorState {
    QString game;         ///< The document's file.
    QString unsavedWork;  ///< The name of its recovery copy.
    QByteArray geometry;
    std::optional<std::int64_t> step;  ///< Of the play-test, if there is one.
    std::string isolatedLoop;
    Selection selection;
    Selection breakpoints;
    std::vector<std::string> conditions;
    QString source;  ///< The file that the script pane shows, if it is in front.
    int sourceLine = 0;
    int crashes = 0;  ///< Since the user last pressed anything.

    bool operator==(const EditorState&) const = default;
};

/// The private folder through which an editor passes on its state, its play and the report of a crash.
class Handover {
public:
    /// Takes over that folder, or makes a new one.
    explicit Handover(const QString& folder = {});
    Handover(const Handover&) = delete;
    Handover& operator=(const Handover&) = delete;
    /// Removes the folder. An editor that is replaced calls no destructors.
    ~Handover();

    /// Whether there is a folder.
    bool isUsable() const { return !folder_.isEmpty(); }
    QString playFile() const { return folder_ + "/kept.play"; }
    std::string crashFile() const { return folder_.toStdString() + "/crash"; }
    /// What makes that program take this editor's place.
    std::vector<std::string> command(const QString& program, const QStringList& options) const;

    /// False if it cannot.
    bool write(const EditorState& state);
    std::optional<EditorState> read() const;

private:
    QString stateFile() const { return folder_ + "/state"; }

    QString folder_;
    std::optional<EditorState> written_;
};

}  // namespace loopgraph
