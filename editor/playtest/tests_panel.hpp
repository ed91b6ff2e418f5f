#pragma once

#include <QThreadPool>
#include <QWidget>

#include "editor/debugger/trials.hpp"

class QCheckBox;
class QLabel;
class QListWidget;

namespace loopgraph {

class Canvas;
class Document;

/// Runs the play files in the game's `tests` folder, and tints the canvas by what they cover.
class TestsPanel final : public QWidget {
    Q_OBJECT

public:
    explicit TestsPanel(Canvas& canvas, QWidget* parent = nullptr);
    ~TestsPanel() override;

    void runAll();
    QSize sizeHint() const override { return {600, 90}; }

signals:
    void openRequested(const QString& path);

private:
    void showResults(const Program& program, const Trials& results);
    void forget();
    void paintCoverage(QPainter& painter) const;

    Canvas& canvas_;
    Document& document_;
    QLabel* summary_;
    QCheckBox* tint_;
    QListWidget* list_;
    Game tested_;
    std::vector<std::pair<Place, bool>> covered_;  // Each transition, and whether a test has fired it.
    std::stop_source cancel_;
    QThreadPool worker_;
};

/// The folder of a game file's tests.
QString testsFolderOf(const QString& gamePath);

}  // namespace loopgraph
