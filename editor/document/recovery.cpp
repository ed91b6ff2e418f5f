#include "editor/document/recovery.hpp"

#include <cerrno>

#include <QCborMap>
#include <QCryptographicHash>
#include <QDir>
#include <QUuid>

#include <sys/file.h>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/document/document_file.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"

// A copy is an ordinary game file. Beside it, STEM.path names the file that it belongs to, STEM.scripts
// holds the unsaved scripts, STEM.bases the fingerprints, and its editor has STEM.lock locked.

namespace loopgraph {
namespace {

constexpr QFile::Permissions privateFile = QFile::ReadOwner | QFile::WriteOwner;

QDir folder() {
    return toQt(platform().dataFolder()) + "/loopgraph/recovery";
}

/// Null if a living editor has the lock. The kernel frees it, so it does not depend on the machine's name or
/// id, as a QLockFile does.
std::shared_ptr<QFile> lockCopy(const QString& stem) {
    auto lock = std::make_shared<QFile>(stem + ".lock");
    if (!lock->open(QFile::ReadWrite, privateFile)) return nullptr;
    return ::flock(lock->handle(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? nullptr : lock;
}

void removeCopy(const QString& stem) {
    for (const char* suffix : {".loops.json", ".path", ".scripts", ".bases"}) QFile::remove(stem + suffix);
}

void writePrivately(const QString& file, std::string_view bytes) {
    writeAtomically(file.toStdString(), bytes);
    QFile::setPermissions(file, privateFile);
}

void writeTexts(const QString& file, const FileTexts& texts) {
    QCborMap all;
    for (const auto& [path, bytes] : texts) all[path] = QByteArray::fromStdString(bytes);
    writePrivately(file, all.toCborValue().toCbor().toStdString());
}

FileTexts readTexts(const QString& file) {
    if (!QFile::exists(file)) return {};
    const QCborMap all =
        QCborValue::fromCbor(QByteArray::fromStdString(readBytes(file.toStdString()))).toMap();
    FileTexts texts;
    for (const auto& [path, text] : all) texts[path.toString()] = text.toByteArray().toStdString();
    return texts;
}

}  // namespace

std::string fingerprintOf(const std::optional<std::string>& bytes) {
    return bytes ? QCryptographicHash::hash(QByteArrayView(*bytes), QCryptographicHash::Sha1).toStdString()
                 : "";
}

Recovery::Recovery(Document& document, const DocumentFile& file)
    : document_(document),
      file_(file),
      stem_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128))),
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
    if (lock_) lock_->remove();
}

void Recovery::refresh() {
    if (!document_.isModified()) {
        return writer_.start([this] {
            removeCopy(stem_);
            isSafe_ = true;
        });
    }
    if (!lock_ && folder().mkpath(".")) {
        QFile::setPermissions(folder().path(), privateFile | QFile::ExeOwner);
        lock_ = lockCopy(stem_);
    }
    const FileTexts scripts = document_.scripts().unsaved();
    FileTexts bases;
    for (const auto& [path, text] : scripts) bases[path] = fingerprintOf(document_.scripts().known(path));
    writer_.start([this, game = document_.game(), path = document_.path(), known = file_.known(), scripts,
                   bases]() mutable {
        bases[""] = fingerprintOf(known);  // Here, as it takes a frame for a large file.
        try {
            writePrivately(stem_ + ".path", path.toStdString());
            writeTexts(stem_ + ".scripts", scripts);
            writePrivately(stem_ + ".loops.json", writeGame(game));
            // Last, so that a copy that is cut short leads to a question and not to a silent overwrite.
            writeTexts(stem_ + ".bases", bases);
            isSafe_ = true;
        } catch (const FileError& error) {
            isSafe_ = false;
            emit failed(toQt(error.what()));
        }
    });
}

std::optional<Recovery::LostWork> Recovery::lostWorkNamed(const QString& name) {
    const std::shared_ptr<QFile> lock = QFile::exists(name + ".loops.json") ? lockCopy(name) : nullptr;
    if (!lock) return std::nullopt;
    // One that cannot be read may be from a newer release, which will offer it.
    return unlessFileError([&] {
        return LostWork{loadGame((name + ".loops.json").toStdString()),
                        readTexts(name + ".scripts"),
                        readTexts(name + ".bases"),
                        toQt(readBytes((name + ".path").toStdString())),
                        name,
                        lock};
    });
}

std::optional<Recovery::LostWork> Recovery::findLostWork(const QString& preferredPath) {
    std::optional<LostWork> newest;
    for (const QFileInfo& copy : folder().entryInfoList({"*.loops.json"}, QDir::Files, QDir::Time)) {
        std::optional<LostWork> work = lostWorkNamed(copy.dir().filePath(copy.baseName()));
        if (work && work->path == preferredPath) return work;
        if (!newest) newest = std::move(work);
    }
    return newest;
}

bool Recovery::flush() {
    refresh();
    writer_.waitForDone();
    return isSafe_;
}

void Recovery::remove(const LostWork& work) {
    if (!flush()) return;
    removeCopy(work.stem);
    work.lock->remove();
}

}  // namespace loopgraph
