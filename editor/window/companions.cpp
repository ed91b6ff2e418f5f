#include "editor/window/companions.hpp"

#include <QDir>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "editor/tools/pack/mentions.hpp"

namespace loopgraph {
namespace {

bool haveSameBytes(const QString& path, const QString& otherPath) {
    QFile file(path);
    QFile other(otherPath);
    return file.size() == other.size() && file.open(QFile::ReadOnly) && other.open(QFile::ReadOnly) &&
           file.readAll() == other.readAll();
}

/// Keeps out of builds and of other games. It gives up in time on a folder as large as a home.
QStringList filesThatBodiesUse(const QDir& folder, const QString& otherFolder) {
    constexpr qsizetype mostFolders = 500;
    QStringList paths;
    QStringList folders{folder.path()};
    for (qsizetype i = 0; i < std::min(folders.size(), mostFolders); ++i) {
        const QDir at(folders[i]);
        const bool isForeign = at == QDir(otherFolder) || at.exists("CMakeCache.txt") ||
                               !at.entryList({"*.loops.json"}).isEmpty();
        if (i > 0 && isForeign) continue;
        for (const QString& name : at.entryList(QDir::Files)) {
            if (name.endsWith(".lua", Qt::CaseInsensitive) || pack::isImageOrSound(name.toStdString()))
                paths << folder.relativeFilePath(at.filePath(name));
        }
        for (const QString& name : at.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
            folders << at.filePath(name);
    }
    return paths;
}

}  // namespace

Companions companionsOf(const Game& game, const QString& folder, const QString& otherFolder) {
    const QDir from(folder);
    const QDir to(otherFolder);
    if (from.canonicalPath() == to.canonicalPath()) return {};
    QStringList paths;
    bool hasBodies = false;
    for (const Loop& loop : game.loops) {
        hasBodies |= !loop.script.empty() || !loop.body.empty();
        if (!loop.script.empty()) paths << QDir::cleanPath(QString::fromStdString(loop.script));
    }
    if (hasBodies) paths << filesThatBodiesUse(from, otherFolder);
    for (const QString& name : QDir(from.filePath("tests")).entryList({"*.play"}, QDir::Files))
        paths << "tests/" + name;
    paths.removeDuplicates();

    Companions companions;
    const GameFolder files(from.filePath("game").toStdString());
    for (const QString& path : paths) {
        if (files.look(path.toStdString()) != Files::Presence::Found) continue;
        if (!to.exists(path)) {
            companions.missing << path;
        } else if (!haveSameBytes(from.filePath(path), to.filePath(path))) {
            companions.different << path;
        }
    }
    return companions;
}

void copyCompanions(const QStringList& paths, const QString& folder, const QString& otherFolder) {
    for (const QString& path : paths) {
        const QString target = QDir(otherFolder).filePath(path);
        QDir().mkpath(QFileInfo(target).path());
        QFile file(QDir(folder).filePath(path));
        if (!file.copy(target)) throw FileError((target + ": " + file.errorString()).toStdString());
        // An installed example is read-only, and its copy is there to be changed.
        QFile::setPermissions(target, QFile::permissions(target) | QFile::WriteOwner);
    }
}

}  // namespace loopgraph
