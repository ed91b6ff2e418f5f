#pragma once

#include <QWidget>

#include "core/model/place.hpp"
#include "editor/document/background_worker.hpp"

class QCheckBox;
class QLabel;
class QListWidget;

namespace loopgraph {

class Canvas;
class Document;
class PlayTest;
class Source;
struct Program;

/// Runs the play files in the game's `tests` folder, and tints the canvas by what they cover.
class TestsPanel final : public QWidget {
    Q_OBJECT

public:
    TestsPanel(Canvas& canvas, PlayTest& playTest);

    void runAll();
    QSize sizeHint() const override { return {600, 90}; }

signals:
    void openRequested(const QString& path);

private:
    struct TestFile;

    void showResults(const Program& program, const std::vector<TestFile>& tests,
                     const std::vector<bool>& fired);
    void clear();
    void paintCoverage(QPainter& painter) const;

    Canvas& canvas_;
    Document& document_;
    PlayTest& playTest_;
    QLabel* summary_;
    QCheckBox* showCoverage_;
    QListWidget* list_;
    Game tested_;
    std::vector<std::pair<Place, bool>> covered_;  // Each transition, and whether a test has fired it.
    BackgroundWorker background_;
};

/// The folder of a game file's tests.
QString testsFolderOf(const QString& gamePath);

/// As the editor has it, saved or not. Throws FileError.
Source playFileAt(const Document& document, const QString& path);

}  // namespace loopgraph
