#include "editor/document/recovery.hpp"

#include <QCborMap>
#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"

// A copy is an ordinary game file. Beside it, STEM.path names the file that it belongs to, STEM.scripts
// holds the unsaved scripts, and STEM.lock says whether its editor still lives.

namespace loopgraph {
namespace {

QDir folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/loopgraph/recovery";
}

QString gameFileOf(const QString& stem) {
    return stem + toQt(gameFileSuffix);
}

std::unique_ptr<QLockFile> lockOf(const QString& stem) {
    auto lock = std::make_unique<QLockFile>(stem + ".lock");
    lock->setStaleLockTime(0);
    return lock;
}

void removeCopy(const QString& stem) {
    QFile::remove(gameFileOf(stem));
    QFile::remove(stem + ".path");
    QFile::remove(stem + ".scripts");
}

void writeScripts(const QString& stem, const FileTexts& scripts) {
    QCborMap all;
    for (const auto& [path, bytes] : scripts) all[path] = QByteArray::fromStdString(bytes);
    writeAtomically((stem + ".scripts").toStdString(), all.toCborValue().toCbor().toStdString());
}

FileTexts readScripts(const QString& stem) {
    const QByteArray bytes = QByteArray::fromStdString(readBytes((stem + ".scripts").toStdString()));
    const QCborMap all = QCborValue::fromCbor(bytes).toMap();
    FileTexts scripts;
    for (const auto& [path, text] : all) scripts[path.toString()] = text.toByteArray().toStdString();
    return scripts;
}

}  // namespace

Recovery::Recovery(Document& document)
    : document_(document),
      stem_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128))),
      lock_(lockOf(stem_)),
      delay_(makeDelay(this, 500, &Recovery::refresh)) {
    writer_.setMaxThreadCount(1);
    const auto schedule = [this] {
        if (!delay_->isActive()) delay_->start();
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&document, &Document::modifiedChanged, this, schedule);
}

Recovery::~Recovery() {
    writer_.waitForDone();
    removeCopy(stem_);
}

void Recovery::refresh() {
    if (!document_.isModified()) {
        return writer_.start([this] {
            removeCopy(stem_);
            isSafe_ = true;
        });
    }
    if (!lock_->isLocked() && folder().mkpath(".")) lock_->tryLock();
    writer_.start(
        [this, game = document_.game(), path = document_.path(), scripts = document_.scripts().unsaved()] {
            try {
                writeAtomically((stem_ + ".path").toStdString(), path.toStdString());
                writeScripts(stem_, scripts);
                writeAtomically(gameFileOf(stem_).toStdString(), writeGame(game));
                isSafe_ = true;
            } catch (const FileError& error) {
                isSafe_ = false;
                emit failed(toQt(error.what()));
            }
        });
}

std::optional<Recovery::Orphan> Recovery::findOrphan(const QString& preferredPath) {
    std::optional<Orphan> found;
    for (const QFileInfo& copy : folder().entryInfoList({gameFileOf("*")}, QDir::Files, QDir::Time)) {
        const QString stem = copy.dir().filePath(copy.baseName());
        std::shared_ptr<QLockFile> lock = lockOf(stem);
        if (!lock->tryLock()) continue;
        try {
            const QString path = toQt(readBytes((stem + ".path").toStdString()));
            if (found && (path != preferredPath || found->path == preferredPath)) continue;
            found = {loadGame(copy.filePath().toStdString()), readScripts(stem), path, stem, std::move(lock)};
        } catch (const FileError&) {
            // It may be from a newer release, which will offer it.
        }
    }
    return found;
}

void Recovery::dismiss(const Orphan& orphan) {
    refresh();
    writer_.waitForDone();
    if (isSafe_) removeCopy(orphan.stem);
}

}  // namespace loopgraph
