#pragma once

#include <map>
#include <memory>
#include <string>

#include <QObject>

#include "core/model/files.hpp"

namespace loopgraph {

class PathWatch;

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
    std::shared_ptr<const Files> files(FileTexts instead = {}) const;

    /// Empty for a game that has no folder.
    const QString& path() const { return folder_; }
    QString absolute(const QString& path) const { return folder_ + '/' + path; }

    /// Takes the file as it is now for known, as after writing it.
    void accept(const QString& path);

signals:
    /// A file has changed, come or gone.
    void changed();

private:
    struct Ledger;
    class Snapshot;

    void closeLedger();
    void lookAtDisk();

    QString gamePath_;
    QString folder_;
    std::shared_ptr<Ledger> ledger_;
    PathWatch* paths_;
};

}  // namespace loopgraph
