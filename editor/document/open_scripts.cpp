#include "editor/document/open_scripts.hpp"

#include <algorithm>
#include <utility>

#include <QDirIterator>

#include "core/disk/disk.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/recovery.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t mostBytesToEdit = std::size_t{4} << 20U;

}  // namespace

OpenScripts::OpenScripts(QObject* parent)
    : QObject(parent),
      folder_(new FolderWatch(this)),
      typingPause_(makeDelay(this, 600, &OpenScripts::filesChanged)) {
    connect(folder_, &FolderWatch::changed, this, [this] {
        checkDisk();
        emit filesChanged();
    });
}

void OpenScripts::moveTo(const QString& gamePath) {
    folder_->follow(gamePath);
    checkDisk();
}

void OpenScripts::clear() {
    typingPause_->stop();
    for (const auto& [path, script] : std::exchange(scripts_, {})) emit changed(path);
}

std::string OpenScripts::read(const QString& path) const {
    try {
        return folder_->files()->read(path.toStdString(), mostBytesToEdit);
    } catch (const std::runtime_error& error) {
        throw FileError(error.what());
    }
}

std::optional<std::string> OpenScripts::readIfAny(const QString& path) const {
    return unlessFileError([&] { return read(path); });
}

QStringList OpenScripts::paths() const {
    QStringList all;
    for (const auto& [path, script] : scripts_) all << path;
    return all;
}

void OpenScripts::open(const QString& path) {
    if (scripts_.contains(path)) return;
    const std::string bytes = read(path);
    scripts_[path] = {bytes, bytes, bytes};
}

const std::string* OpenScripts::bytesOf(const QString& path) const {
    const auto found = scripts_.find(path);
    return found == scripts_.end() ? nullptr : &found->second.bytes;
}

std::string OpenScripts::readAnywhere(const QString& file) const {
    for (const auto& [path, script] : scripts_) {
        if (script.isModified() && absolute(path) == file) return script.bytes;
    }
    return readBytes(file.toStdString());
}

QStringList OpenScripts::luaFiles() const {
    QStringList found;
    if (folder_->path().isEmpty()) return found;
    const QDir root(folder_->path());
    QStringList folders{root.path()};
    for (int budget = 5000; budget > 0 && !folders.isEmpty();) {
        QDirIterator entries(folders.takeFirst(), QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot);
        for (; budget > 0 && entries.hasNext(); --budget) {
            const QString path = entries.next();
            if (entries.fileInfo().isDir() && !entries.fileInfo().isSymLink()) folders << path;
            if (entries.fileInfo().isFile() && path.endsWith(".lua")) found << root.relativeFilePath(path);
        }
    }
    return found;
}

void OpenScripts::edit(const QString& path, std::string bytes) {
    const auto [entry, isNew] = scripts_.try_emplace(path);
    OpenScript& script = entry->second;
    if (isNew) script.known = script.lastSeen = readIfAny(path);
    script.bytes = std::move(bytes);
    // Undone to what the file no longer holds: that is still the user's own version.
    if (!script.isModified() && script.lastSeen != script.known) script.known.reset();
    typingPause_->start();
    emit changed(path);
}

void OpenScripts::recover(const QString& path, std::string bytes, const std::string& base) {
    edit(path, std::move(bytes));
    OpenScript& script = scripts_.at(path);
    if (!script.known || !script.isModified() || fingerprintOf(script.known) == base) return;
    script.known.reset();
    emit conflicted(path);
}

bool OpenScripts::isModified() const {
    return std::ranges::any_of(scripts_, [](const auto& entry) { return entry.second.isModified(); });
}

bool OpenScripts::isModified(const QString& path) const {
    return scripts_.contains(path) && scripts_.at(path).isModified();
}

FileTexts OpenScripts::unsaved() const {
    FileTexts texts;
    for (const auto& [path, script] : scripts_) {
        if (script.isModified()) texts[path] = script.bytes;
    }
    return texts;
}

QStringList OpenScripts::inConflict() const {
    QStringList conflicts;
    for (const auto& [path, script] : scripts_) {
        if (!script.isModified() || !QFileInfo::exists(absolute(path))) continue;
        const std::optional<std::string> onDisk = readIfAny(path);
        if (!onDisk || (onDisk != script.known && onDisk != script.bytes)) conflicts << path;
    }
    return conflicts;
}

void OpenScripts::save() {
    for (const auto& [path, bytes] : unsaved()) {
        if (files()->look(path.toStdString()) == Files::Presence::OutsideTheFolder)
            throw FileError(path.toStdString() + ": It lies outside the game's folder.");
        QDir().mkpath(QFileInfo(absolute(path)).path());
        writeAtomically(absolute(path).toStdString(), bytes);
        folder_->watch(absolute(path));
        scripts_[path] = {bytes, bytes, bytes};
        emit changed(path);
    }
}

void OpenScripts::reload(const QString& path) {
    takeFromDisk(path);
    emit filesChanged();
}

void OpenScripts::keepOwnVersion(const QString& path) {
    if (!scripts_.contains(path)) return;
    scripts_[path].known = scripts_[path].lastSeen;
    emit changed(path);
}

void OpenScripts::takeFromDisk(const QString& path) {
    if (const std::optional<std::string> bytes = readIfAny(path)) {
        scripts_[path] = {*bytes, bytes, bytes};
    } else {
        scripts_.erase(path);
    }
    emit changed(path);
}

void OpenScripts::checkDisk() {
    for (const QString& path : paths()) {
        OpenScript& script = scripts_.at(path);
        const std::optional<std::string> onDisk = readIfAny(path);
        if (std::exchange(script.lastSeen, onDisk) == onDisk || onDisk == script.known) continue;
        if (!onDisk) {
            // This may now be the only copy.
            keepOwnVersion(path);
            emit vanished(path);
        } else if (!script.isModified() || onDisk == script.bytes) {
            takeFromDisk(path);
        } else {
            emit conflicted(path);
        }
    }
}

}  // namespace loopgraph
