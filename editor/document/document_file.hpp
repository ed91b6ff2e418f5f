#pragma once

#include <optional>
#include <string>

#include <QObject>

#include "core/model/game.hpp"

namespace loopgraph {

class Document;
class PathWatch;

/// Keeps a document and its file in step. What touches the disk throws FileError, and then nothing has
/// changed.
class DocumentFile final : public QObject {
    Q_OBJECT

public:
    explicit DocumentFile(Document& document);

    void open(const QString& path);
    /// A game that has no file yet.
    void start(const Game& game);
    /// Work that was never saved, and the file that it belongs to, if any.
    void resume(const Game& game, const QString& path);

    /// Writes nothing if the file holds the game already. Never overwrites a file that cannot be read.
    void saveAs(const QString& path);

    /// Whether another program has written the file since it was last read or saved.
    bool hasChangedOnDisk() const;
    /// Takes the game from the file, as an undo step.
    void reload();
    /// Agrees that the next save overwrites what the file holds now.
    void keepOwnVersion();

signals:
    void reloaded();
    /// The file has changed, and so has the document.
    void conflicted();
    /// The file has vanished, or can no longer be read.
    void lost(const QString& reason);

private:
    /// A file's bytes, and the document that they gave.
    struct Version {
        std::string bytes;
        Game game;
    };

    static Version read(const QString& path);
    void agreeOn(const std::optional<std::string>& bytes);
    void watch();
    void lookAtDisk();

    Document& document_;
    PathWatch* paths_;
    std::optional<Version> opened_;
    std::optional<std::string> known_;     // What we last read from the file, or wrote to it.
    std::optional<std::string> lastSeen_;  // What the user was last told about.
    std::optional<Game> stranded_;         // The game, if it was unchanged when its file was lost.
};

}  // namespace loopgraph
