#pragma once

#include <map>
#include <memory>
#include <string>

#include <QFileSystemWatcher>

#include "core/model/files.hpp"

namespace loopgraph {

/// Bytes, by paths in the game's folder.
using FileTexts = std::map<QString, std::string>;

/// Hands out a game's files, and watches each one that is then asked for. So it knows the files that the game
/// uses, those that only a running script names included.
class FolderWatch final : public QObject {
    Q_OBJECT

public:
    explicit FolderWatch(QObject* parent);
    ~FolderWatch() override;

    /// Forgets what was asked for. The path is empty for a game that has no folder.
    void follow(const QString& gamePath);
    /// The folder, with those texts in place of the disk's. Any thread may use it, for as long as it likes.
    std::shared_ptr<const Files> files(FileTexts overrides = {}) const;

    /// Empty for a game that has no folder.
    const QString& path() const { return folder_; }
    QString absolute(const QString& path) const { return folder_ + '/' + path; }

    /// Reports changes to the file from its present state on, as after writing it.
    void watch(const QString& file);

signals:
    /// A file has changed, come or gone, and the program that writes it has paused.
    void changed();

private:
    struct WatchedFiles;
    class FolderSnapshot;

    void checkDisk();

    QString gamePath_;
    QString folder_;
    std::shared_ptr<WatchedFiles> watched_;
    QFileSystemWatcher watcher_;
};

}  // namespace loopgraph
