#pragma once

#include <optional>

#include <QStringList>

#include "editor/document/folder_watch.hpp"

class QTimer;

namespace loopgraph {

/// The scripts and play files of a document that have been opened, with their unsaved text. A path is a clean
/// one, in the game's folder. What touches the disk throws FileError.
class OpenScripts final : public QObject {
    Q_OBJECT

public:
    explicit OpenScripts(QObject* parent);

    /// The game's file has a new path. Unsaved text moves with it.
    void moveTo(const QString& gamePath);
    /// Closes all, and drops their unsaved text.
    void clear();

    /// The game's folder, with unsaved text in place of the disk's.
    std::shared_ptr<const Files> files() const { return folder_->files(unsaved()); }
    QString absolute(const QString& path) const { return folder_->absolute(path); }
    /// Those in the folder, the nearest first. It does not look for long: a game may lie in a home folder.
    QStringList luaFiles() const;
    /// By an absolute path: the file's unsaved text, or else what the disk has.
    std::string readAnywhere(const QString& file) const;

    /// Those that are open.
    QStringList paths() const;
    void open(const QString& path);
    /// Null unless it is open.
    const std::string* bytesOf(const QString& path) const;
    /// Opens it, if need be.
    void edit(const QString& path, std::string bytes);
    /// Takes text that was never saved. `base` is the fingerprint of the file as that text knew it.
    void recover(const QString& path, std::string bytes, const std::string& base);
    /// What was last read from an open script's file, or written to it.
    const std::optional<std::string>& known(const QString& path) const { return scripts_.at(path).known; }

    bool isModified() const;
    bool isModified(const QString& path) const;
    FileTexts unsaved() const;

    /// Those of the unsaved that another program has written since they were read.
    QStringList inConflict() const;
    /// Writes each unsaved one atomically.
    void save();
    /// Drops the unsaved text.
    void reload(const QString& path);
    /// Agrees that the next save overwrites what the file holds now.
    void keepOwnVersion(const QString& path);

signals:
    /// It has been edited, saved, reloaded or closed.
    void changed(const QString& path);
    /// The file has changed, and so has its text here.
    void conflicted(const QString& path);
    /// The file is gone, and its text here counts as unsaved.
    void vanished(const QString& path);
    /// files() gives something else than it did. While the user types, this waits for a pause.
    void filesChanged();

private:
    struct OpenScript {
        bool isModified() const { return known != bytes; }

        std::string bytes;
        std::optional<std::string> known;
        std::optional<std::string> lastSeen;  ///< What the user was last told about.
    };

    std::string read(const QString& path) const;
    std::optional<std::string> readIfAny(const QString& path) const;
    void takeFromDisk(const QString& path);
    void checkDisk();

    FolderWatch* folder_;
    QTimer* typingPause_;
    std::map<QString, OpenScript> scripts_;
};

}  // namespace loopgraph
