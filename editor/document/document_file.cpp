#include "editor/document/document_file.hpp"

#include <utility>

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/model/text.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/layout/layout.hpp"

namespace loopgraph {
namespace {

std::optional<std::string> bytesIfAny(const QString& path) {
    try {
        return readBytes(path.toStdString());
    } catch (const FileError&) {
        return std::nullopt;
    }
}

void refuseIfUnreadable(const QString& path, const std::string& bytes) {
    try {
        if (!trimmed(bytes).empty()) readGame(Source(path.toStdString(), bytes));
    } catch (const FileError& error) {
        throw FileError(concat(error.what(),
                               "\nA file that cannot be read is not overwritten. Save under another name."));
    }
}

}  // namespace

DocumentFile::DocumentFile(Document& document)
    : QObject(&document),
      document_(document),
      watcher_(new QFileSystemWatcher(this)),
      settling_(new QTimer(this)) {
    // Other programs write a file in several moves, and those in between are not worth a message.
    settling_->setInterval(200);
    settling_->setSingleShot(true);
    connect(settling_, &QTimer::timeout, this, &DocumentFile::lookAtDisk);
    connect(watcher_, &QFileSystemWatcher::fileChanged, settling_, qOverload<>(&QTimer::start));
    connect(watcher_, &QFileSystemWatcher::directoryChanged, settling_, qOverload<>(&QTimer::start));
    connect(&document, &Document::pathChanged, this, &DocumentFile::watch);
}

DocumentFile::Version DocumentFile::read(const QString& path) {
    std::string bytes = readBytes(path.toStdString());
    Game game = placeUnplaced(readGame(Source(path.toStdString(), bytes)));
    return {std::move(bytes), std::move(game)};
}

void DocumentFile::open(const QString& path) {
    const QString file = toQt(findGameFile(path.toStdString()));
    opened_ = read(file);
    known_ = lastSeen_ = opened_->bytes;
    document_.reset(opened_->game, QFileInfo(file).absoluteFilePath());
}

void DocumentFile::start(const Game& game) {
    opened_.reset();
    known_ = lastSeen_ = std::nullopt;
    document_.reset(placeUnplaced(game), {});
}

void DocumentFile::resume(const Game& game, const QString& path) {
    try {
        open(path);
    } catch (const FileError&) {
        start({});
    }
    // As a step, so that Undo shows what the file holds.
    document_.edit(tr("Recover Unsaved Work"), [&](Game& current) { current = placeUnplaced(game); });
    emit document_.wasReset();
}

void DocumentFile::saveAs(const QString& path) {
    const QString file = QFileInfo(path).absoluteFilePath();
    const bool isOwnFile = file == document_.path();
    const std::optional<std::string> old = bytesIfAny(file);
    if (!isOwnFile || !old || old != known_ || !document_.history().isClean()) {
        if (old && old != known_) refuseIfUnreadable(file, *old);
        if (!isOwnFile || !opened_ || opened_->game != document_.game()) {
            saveGame(file.toStdString(), document_.game());
        } else if (old != opened_->bytes) {
            // All was undone, so the file gets back the very bytes that it had.
            writeAtomically(file.toStdString(), opened_->bytes);
        }
    }
    if (!isOwnFile) opened_.reset();
    known_ = lastSeen_ = bytesIfAny(file);
    document_.setPath(file);
    document_.history().setClean();
}

bool DocumentFile::hasChangedOnDisk() const {
    const std::optional<std::string> bytes = bytesIfAny(document_.path());
    return bytes && bytes != known_;
}

void DocumentFile::reload() {
    opened_ = read(document_.path());
    known_ = lastSeen_ = opened_->bytes;
    document_.edit(tr("Reload"), [&](Game& game, Selection& selection) {
        game = opened_->game;
        selection.clear();
    });
    document_.history().setClean();
    emit reloaded();
}

void DocumentFile::keepOwnVersion() {
    const std::optional<std::string> bytes = bytesIfAny(document_.path());
    if (bytes) refuseIfUnreadable(document_.path(), *bytes);
    known_ = bytes;
    document_.history().resetClean();
}

void DocumentFile::watch() {
    const QStringList old = watcher_->files() + watcher_->directories();
    if (!old.isEmpty()) watcher_->removePaths(old);
    if (document_.path().isEmpty()) return;
    // A file that is replaced drops out of the watch, and only its folder tells of the new one.
    for (const QString& path : {document_.path(), QFileInfo(document_.path()).absolutePath()}) {
        if (QFileInfo::exists(path)) watcher_->addPath(path);
    }
}

void DocumentFile::lookAtDisk() {
    if (document_.path().isEmpty()) return;
    watch();
    const std::optional<std::string> bytes = bytesIfAny(document_.path());
    if (std::exchange(lastSeen_, bytes) == bytes || bytes == known_) return;
    try {
        if (document_.history().isClean()) return reload();
        read(document_.path());
        emit conflicted();
    } catch (const FileError& error) {
        // The document may now be the only whole copy, so closing it must ask.
        if (!bytes) document_.history().resetClean();
        emit lost(toQt(error.what()));
    }
}

}  // namespace loopgraph
