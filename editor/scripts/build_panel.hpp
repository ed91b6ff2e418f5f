#pragma once

#include <QListWidget>
#include <QProcess>

namespace loopgraph {

/// Runs CMake, and lists what it prints. A line that names a place in the game's folder can be clicked.
class BuildPanel final : public QListWidget {
    Q_OBJECT

public:
    BuildPanel();
    ~BuildPanel() override;

    /// Calls `cmake` in that folder with each list of arguments in turn, until one fails.
    void build(const QString& folder, const QList<QStringList>& calls);
    bool isBuilding() const { return process_.state() != QProcess::NotRunning; }
    /// Ends the compilers too, and emits nothing.
    void cancel();

signals:
    void succeeded();
    void failed();
    void lineClicked(const QString& path, int line);

private:
    void startNext();
    void finish(bool isOk);
    void addLine(const QString& text);

    QProcess process_;
    QString folder_;
    QList<QStringList> calls_;
    QListWidgetItem* firstError_ = nullptr;
};

}  // namespace loopgraph
