#include "editor/document/folder_watch.hpp"

#include <mutex>
#include <utility>

#include <QDateTime>
#include <QDir>

#include "core/disk/game_file.hpp"
#include "editor/document/path_watch.hpp"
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

}  // namespace

/// The files that have been asked for, as they were then. Snapshots write to it from their threads.
struct FolderWatch::Ledger {
    void note(const QString& file) {
        const std::scoped_lock lock(mutex);
        if (!wake || stamps.contains(file)) return;
        stamps[file] = stampOf(file);
        QMetaObject::invokeMethod(wake, &PathWatch::stir, Qt::QueuedConnection);
    }

    std::mutex mutex;
    std::map<QString, Stamp> stamps;
    PathWatch* wake = nullptr;  // Null once nobody watches.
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
    : QObject(parent), ledger_(std::make_shared<Ledger>()), paths_(new PathWatch(this)) {
    connect(paths_, &PathWatch::stirred, this, &FolderWatch::lookAtDisk);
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
    ledger_->wake = paths_;
    paths_->stir();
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
    bool anyChanged = false;
    {
        const std::scoped_lock lock(ledger_->mutex);
        QStringList files;
        for (const auto& [file, stamp] : ledger_->stamps) files << file;
        paths_->watch(files);
        for (auto& [file, stamp] : ledger_->stamps) {
            const Stamp now = stampOf(file);
            anyChanged |= std::exchange(stamp, now) != now;
        }
    }
    if (anyChanged) emit changed();
}

}  // namespace loopgraph
