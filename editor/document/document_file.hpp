#pragma once

#include <optional>
#include <string>

#include <QObject>

#include "core/model/game.hpp"

namespace loopgraph {

class Document;
class FolderWatch;

/// Keeps a document and its file in step. A failed disk access throws FileError and changes nothing.
class DocumentFile final : public QObject {
    Q_OBJECT

public:
    explicit DocumentFile(Document& document);

    void open(const QString& path);
    /// A game that has no file yet.
    void start(const Game& game);
    /// Work that was never saved, and the file that it belongs to, if any. `base` is the fingerprint of that
    /// file as the work knew it: if it has changed since, that is a conflict.
    void recover(const Game& game, const QString& path, const std::string& base);
    /// What was last read from the file, or written to it.
    const std::optional<std::string>& known() const { return known_; }

    /// Writes nothing if the file holds the game already. Never overwrites a file that cannot be read.
    void saveAs(const QString& path);

    /// Whether the game's folder has been renamed, moved or deleted.
    bool isFolderGone() const;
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
    struct FileVersion {
        std::string bytes;
        Game game;
        bool wasLaidOut = false;
    };

    static FileVersion read(const QString& path);
    void setKnown(const std::optional<std::string>& bytes);
    void checkDisk();

    Document& document_;
    FolderWatch* watch_;
    std::optional<FileVersion> opened_;
    std::optional<std::string> known_;
    std::optional<std::string> lastSeen_;  // What the user was last told about.
    std::optional<Game> whenLost_;         // The game, if it was unchanged when its file was lost.
};

}  // namespace loopgraph
