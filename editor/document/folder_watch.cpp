#include "editor/document/folder_watch.hpp"

#include <mutex>
#include <utility>

#include <QDateTime>
#include <QDir>
#include <QSet>

#include "core/disk/game_file.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/qt_text.hpp"

namespace loopgraph {
namespace {

/// A file's size and time, if there is such a file.
using FileStamp = std::optional<std::pair<qint64, qint64>>;

FileStamp stampOf(const QString& file) {
    const QFileInfo info(file);
    if (!info.isFile()) return std::nullopt;
    return std::pair(info.size(), info.fileTime(QFile::FileMetadataChangeTime).toMSecsSinceEpoch());
}

QString nearestFolderOf(QString file) {
    do {
        file = QFileInfo(file).path();
    } while (!QFileInfo::exists(file) && !QDir(file).isRoot());
    return file;
}

}  // namespace

/// The files that have been asked for, as they were then. Snapshots write to it from their threads.
struct FolderWatch::WatchedFiles {
    void add(const QString& file) {
        const std::scoped_lock lock(mutex);
        if (!check || stamps.contains(file)) return;
        stamps[file] = stampOf(file);
        QMetaObject::invokeMethod(check, qOverload<>(&QTimer::start), Qt::QueuedConnection);
    }

    std::mutex mutex;
    std::map<QString, FileStamp> stamps;
    QTimer* check = nullptr;  // Null once the FolderWatch is gone.
};

class FolderWatch::FolderSnapshot final : public Files {
public:
    FolderSnapshot(const FolderWatch& watch, FileTexts overrides)
        : disk_(watch.gamePath_.toStdString()),
          prefix_(watch.absolute({})),
          overrides_(std::move(overrides)),
          watched_(watch.watched_) {}

    Presence look(std::string_view path) const override {
        const Presence presence = disk_.look(path);
        if (presence == Presence::OutsideTheFolder) return presence;
        const QString clean = QDir::cleanPath(toQt(path));
        watched_->add(prefix_ + clean);
        return overrides_.contains(clean) ? Presence::Found : presence;
    }

    MediaFacts inspect(std::string_view path, MediaKind kind) const override {
        look(path);
        return disk_.inspect(path, kind);
    }

    std::optional<Head> head(std::string_view path) const override {
        return overrides_.contains(QDir::cleanPath(toQt(path))) ? std::nullopt : disk_.head(path);
    }

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override {
        const auto text = overrides_.find(QDir::cleanPath(toQt(path)));
        if (text == overrides_.end()) return disk_.read(path, mostBytes);
        return text->second.size() <= mostBytes ? std::optional(text->second) : std::nullopt;
    }

    GameFolder disk_;
    QString prefix_;
    FileTexts overrides_;
    std::shared_ptr<WatchedFiles> watched_;
};

FolderWatch::FolderWatch(QObject* parent) : QObject(parent), watched_(std::make_shared<WatchedFiles>()) {
    watched_->check = makeDelay(this, 200, &FolderWatch::checkDisk);
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&watcher_, signal, watched_->check, qOverload<>(&QTimer::start));
}

FolderWatch::~FolderWatch() {
    const std::scoped_lock lock(watched_->mutex);
    watched_->check = nullptr;
}

void FolderWatch::follow(const QString& gamePath) {
    gamePath_ = gamePath;
    folder_ = gamePath.isEmpty() ? QString() : QFileInfo(gamePath).absolutePath();
    const std::scoped_lock lock(watched_->mutex);
    watched_->stamps.clear();
}

std::shared_ptr<const Files> FolderWatch::files(FileTexts overrides) const {
    if (gamePath_.isEmpty()) return std::make_shared<NoFiles>();
    return std::make_shared<FolderSnapshot>(*this, std::move(overrides));
}

void FolderWatch::watch(const QString& file) {
    const std::scoped_lock lock(watched_->mutex);
    watched_->stamps[file] = stampOf(file);
    watched_->check->start();
}

void FolderWatch::checkDisk() {
    // A file that is replaced drops out of the watcher, and only its folder shows that one has come.
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    std::unique_lock lock(watched_->mutex);
    QSet<QString> paths;
    for (const auto& [file, stamp] : watched_->stamps) {
        paths << nearestFolderOf(file);
        if (QFileInfo(file).isFile()) paths << file;
    }
    if (!paths.isEmpty()) watcher_.addPaths(paths.values());
    bool anyChanged = false;
    for (auto& [file, stamp] : watched_->stamps) {
        const FileStamp now = stampOf(file);
        anyChanged |= std::exchange(stamp, now) != now;
    }
    lock.unlock();
    if (anyChanged) emit changed();
}

}  // namespace loopgraph
