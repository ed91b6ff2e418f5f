#include "editor/document/document_file.hpp"

#include <utility>

#include <QFileInfo>
#include <QUndoStack>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/model/text.hpp"
#include "editor/document/document.hpp"
#include "editor/document/folder_watch.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/document/recovery.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

std::optional<std::string> bytesIfAny(const QString& path) {
    return unlessFileError([&] { return readBytes(path.toStdString()); });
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
    : QObject(&document), document_(document), watch_(new FolderWatch(this)) {
    connect(watch_, &FolderWatch::changed, this, &DocumentFile::checkDisk);
    connect(&document, &Document::pathChanged, this, [this] {
        watch_->follow(document_.path());
        if (!document_.path().isEmpty()) watch_->watch(document_.path());
    });
}

DocumentFile::FileVersion DocumentFile::read(const QString& path) {
    std::string bytes = readBytes(path.toStdString());
    Game game = readGame(Source(path.toStdString(), bytes));
    const bool wasLaidOut = std::none_of(game.loops.begin(), game.loops.end(),
                                         [](const Loop& loop) { return loop.position.has_value(); });
    return {std::move(bytes), placeUnplaced(std::move(game)), wasLaidOut};
}

void DocumentFile::open(const QString& path) {
    const QString file = toQt(findGameFile(path.toStdString()));
    opened_ = read(file);
    setKnown(opened_->bytes);
    document_.reset(opened_->game, QFileInfo(file).absoluteFilePath());
    if (opened_->wasLaidOut) emit document_.laidOut();
}

void DocumentFile::start(const Game& game) {
    opened_.reset();
    setKnown(std::nullopt);
    document_.reset(placeUnplaced(game), {});
    emit document_.laidOut();
}

void DocumentFile::recover(const Game& game, const QString& path, const std::string& base) {
    try {
        open(path);
    } catch (const FileError&) {
        start({});
    }
    // As a step, so that Undo shows what the file holds.
    document_.replace(tr("Recover Unsaved Work"), placeUnplaced(game));
    emit document_.wasReset();
    if (!known_ || fingerprintOf(known_) == base || document_.history().isClean()) return;
    known_.reset();
    emit conflicted();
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
    setKnown(bytesIfAny(file));
    document_.setPath(toQt(findGameFile(file.toStdString())));
    document_.history().setClean();
}

bool DocumentFile::isFolderGone() const {
    return !document_.path().isEmpty() && !QFileInfo(watch_->path()).isDir();
}

bool DocumentFile::hasChangedOnDisk() const {
    const std::optional<std::string> bytes = bytesIfAny(document_.path());
    return bytes && bytes != known_;
}

void DocumentFile::reload() {
    opened_ = read(document_.path());
    setKnown(opened_->bytes);
    document_.replace(tr("Reload"), opened_->game);
    document_.history().setClean();
    emit reloaded();
}

void DocumentFile::keepOwnVersion() {
    const std::optional<std::string> bytes = bytesIfAny(document_.path());
    if (bytes) refuseIfUnreadable(document_.path(), *bytes);
    setKnown(bytes);
    document_.history().resetClean();
}

void DocumentFile::setKnown(const std::optional<std::string>& bytes) {
    known_ = lastSeen_ = bytes;
    whenLost_.reset();
}

void DocumentFile::checkDisk() {
    const std::optional<std::string> bytes = bytesIfAny(document_.path());
    if (std::exchange(lastSeen_, bytes) == bytes || (bytes == known_ && !whenLost_)) return;
    const bool isUnchanged = document_.history().isClean() || whenLost_ == document_.game();
    try {
        if (isUnchanged) return reload();
        read(document_.path());
        if (bytes != known_) emit conflicted();
    } catch (const FileError& error) {
        // The document may now be the only whole copy, so closing it must ask.
        if (isUnchanged) whenLost_ = document_.game();
        document_.history().resetClean();
        emit lost(toQt(error.what()));
    }
}

}  // namespace loopgraph
