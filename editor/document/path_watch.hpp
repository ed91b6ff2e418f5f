#pragma once

#include <QFileSystemWatcher>

class QTimer;

namespace loopgraph {

/// Tells when files may have changed, come or gone, once the program that writes them has paused.
class PathWatch final : public QObject {
    Q_OBJECT

public:
    explicit PathWatch(QObject* parent);

    /// Those files and no others. A file that is replaced drops out, so call this again after each stirred().
    void watch(const QStringList& files);
    /// As if one had changed.
    void stir();

signals:
    void stirred();

private:
    QFileSystemWatcher watcher_;
    QTimer* settling_;
};

}  // namespace loopgraph
