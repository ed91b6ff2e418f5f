#include "editor/document/path_watch.hpp"

#include <QDir>
#include <QSet>

#include "editor/document/delay.hpp"

namespace loopgraph {
namespace {

QString nearestFolderOf(QString file) {
    do {
        file = QFileInfo(file).path();
    } while (!QFileInfo::exists(file) && !QDir(file).isRoot());
    return file;
}

}  // namespace

PathWatch::PathWatch(QObject* parent)
    : QObject(parent), settling_(makeDelay(this, 200, &PathWatch::stirred)) {
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &PathWatch::stir);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &PathWatch::stir);
}

void PathWatch::watch(const QStringList& files) {
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    // Only its folder tells of a file that comes, or is replaced.
    QSet<QString> paths;
    for (const QString& file : files) {
        paths << nearestFolderOf(file);
        if (QFileInfo(file).isFile()) paths << file;
    }
    if (!paths.isEmpty()) watcher_.addPaths(paths.values());
}

void PathWatch::stir() {
    settling_->start();
}

}  // namespace loopgraph
