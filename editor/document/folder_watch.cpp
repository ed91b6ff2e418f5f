#include "editor/document/folder_watch.hpp"

#include <mutex>
#include <utility>

#include <QDateTime>
#include <QDir>
#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

#include "core/disk/game_file.hpp"
#include "editor/document/qt_text.hpp"

namespace loopgraph {
namespace {

/// A file's size and time, if there is such a file.
using Stamp = std::optional<std::pair<qint64, qint64>>;

Stamp stampOf(const QString& file) {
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
struct FolderWatch::Ledger {
    void note(const QString& file) {
        const std::scoped_lock lock(mutex);
        if (!wake || stamps.contains(file)) return;
        stamps[file] = stampOf(file);
        QMetaObject::invokeMethod(wake, qOverload<>(&QTimer::start), Qt::QueuedConnection);
    }

    std::mutex mutex;
    std::map<QString, Stamp> stamps;
    QTimer* wake = nullptr;  // Null once nobody watches.
};

class FolderWatch::Snapshot final : public Files {
public:
    Snapshot(const FolderWatch& watch, FileTexts instead)
        : disk_(watch.gamePath_.toStdString()),
          prefix_(watch.absolute({})),
          instead_(std::move(instead)),
          ledger_(watch.ledger_) {}

    Presence look(std::string_view path) const override {
        const Presence presence = disk_.look(path);
        if (presence == Presence::OutsideTheFolder) return presence;
        const QString clean = QDir::cleanPath(toQt(path));
        ledger_->note(prefix_ + clean);
        return instead_.contains(clean) ? Presence::Found : presence;
    }

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override {
        const auto text = instead_.find(QDir::cleanPath(toQt(path)));
        if (text == instead_.end()) return disk_.read(path, mostBytes);
        return text->second.size() <= mostBytes ? std::optional(text->second) : std::nullopt;
    }

    GameFolder disk_;
    QString prefix_;
    FileTexts instead_;
    std::shared_ptr<Ledger> ledger_;
};

FolderWatch::FolderWatch(QObject* parent)
    : QObject(parent),
      ledger_(std::make_shared<Ledger>()),
      watcher_(new QFileSystemWatcher(this)),
      settling_(new QTimer(this)) {
    // Other programs write a file in several moves.
    settling_->setInterval(200);
    settling_->setSingleShot(true);
    connect(settling_, &QTimer::timeout, this, &FolderWatch::lookAtDisk);
    connect(watcher_, &QFileSystemWatcher::fileChanged, settling_, qOverload<>(&QTimer::start));
    connect(watcher_, &QFileSystemWatcher::directoryChanged, settling_, qOverload<>(&QTimer::start));
}

FolderWatch::~FolderWatch() {
    closeLedger();
}

void FolderWatch::closeLedger() {
    const std::scoped_lock lock(ledger_->mutex);
    ledger_->wake = nullptr;
}

void FolderWatch::follow(const QString& gamePath) {
    gamePath_ = gamePath;
    folder_ = gamePath.isEmpty() ? QString() : QFileInfo(gamePath).absolutePath();
    closeLedger();
    ledger_ = std::make_shared<Ledger>();
    ledger_->wake = settling_;
    settling_->start();
}

std::shared_ptr<const Files> FolderWatch::files(FileTexts instead) const {
    if (gamePath_.isEmpty()) return std::make_shared<NoFiles>();
    return std::make_shared<Snapshot>(*this, std::move(instead));
}

void FolderWatch::accept(const QString& path) {
    const std::scoped_lock lock(ledger_->mutex);
    ledger_->stamps[absolute(path)] = stampOf(absolute(path));
}

void FolderWatch::lookAtDisk() {
    if (const QStringList old = watcher_->files() + watcher_->directories(); !old.isEmpty())
        watcher_->removePaths(old);
    bool anyChanged = false;
    {
        const std::scoped_lock lock(ledger_->mutex);
        // Only its folder tells of a file that comes, or is replaced.
        QSet<QString> watched;
        for (const auto& [file, stamp] : ledger_->stamps) {
            watched << nearestFolderOf(file);
            if (QFileInfo(file).isFile()) watched << file;
        }
        if (!watched.isEmpty()) watcher_->addPaths(watched.values());
        for (auto& [file, stamp] : ledger_->stamps) {
            const Stamp now = stampOf(file);
            anyChanged |= std::exchange(stamp, now) != now;
        }
    }
    if (anyChanged) emit changed();
}

}  // namespace loopgraph
