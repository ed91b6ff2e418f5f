#include "editor/playtest/tests_panel.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

#include "core/disk/game_file.hpp"
#include "core/model/problems.hpp"
#include "core/session/test_runner.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/tools/debugger/body_crash.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {

struct TestsPanel::TestFile {
    QString path;
    std::optional<Source> source;  ///< None if it cannot be read.
    std::optional<std::string> failure;
};

QString testsFolderOf(const QString& gamePath) {
    return QFileInfo(gamePath).dir().filePath("tests");
}

Source playFileAt(const Document& document, const QString& path) {
    return {QFileInfo(path).fileName().toStdString(), document.scripts().readAnywhere(path)};
}

TestsPanel::TestsPanel(Canvas& canvas, PlayTest& playTest)
    : canvas_(canvas),
      document_(canvas.document()),
      playTest_(playTest),
      summary_(new QLabel),
      showCoverage_(new QCheckBox(tr("Show coverage"))),
      list_(new QListWidget) {
    auto* run = new QPushButton(tr("Run All"));
    summary_->setObjectName("testSummary");
    summary_->setTextFormat(Qt::PlainText);
    summary_->setMinimumWidth(1);
    showCoverage_->setChecked(true);
    showCoverage_->setToolTip(tr("Green: a test fires the transition. Red: none does."));
    list_->setObjectName("tests");
    list_->setAccessibleName(tr("Tests"));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setWordWrap(true);
    list_->setMinimumHeight(24);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(8, 3, 4, 3);
    head->setSpacing(8);
    head->addWidget(summary_, 1);
    head->addWidget(showCoverage_);
    head->addWidget(run);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(list_, 1);

    canvas.addOverlay([this](QPainter& painter) { paintCoverage(painter); });
    connect(run, &QPushButton::clicked, this, &TestsPanel::runAll);
    connect(showCoverage_, &QCheckBox::toggled, &canvas, qOverload<>(&Canvas::update));
    connect(list_, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* row) { emit openRequested(row->data(Qt::UserRole).toString()); });
    connect(&document_, &Document::wasReset, this, &TestsPanel::clear);
    connect(&document_, &Document::changed, this, [this] {
        if (covered_.empty() || playAlike(tested_, document_.game())) return;
        covered_.clear();
        canvas_.update();
        summary_->setText(tr("The game has changed since these ran."));
    });
    clear();
}

void TestsPanel::clear() {
    background_.cancel();
    covered_.clear();
    list_->clear();
    summary_->setText(tr("Tests are the play files in the folder “tests”. Ctrl+T keeps a play-test as one."));
    canvas_.update();
}

void TestsPanel::runAll() {
    clear();
    if (document_.path().isEmpty()) return;
    std::vector<TestFile> tests;
    for (const std::string& path : playFilesOf(document_.path().toStdString())) {
        TestFile& test = tests.emplace_back(TestFile{toQt(path)});
        try {
            test.source = playFileAt(document_, test.path);
        } catch (const FileError& error) {
            test.failure = error.what();
        }
    }
    if (tests.empty()) return;
    if (anyError(findProblems(document_.game(), *document_.files()))) {
        return summary_->setText(
            tr("The game has errors, so no test can run. They are listed under Problems."));
    }
    summary_->setText(tr("Running…"));
    const LoadedGame game{compile(document_.game()), document_.files()};
    background_.start([this, game, tests,
                       bodies = playTest_.bodies()](const BackgroundWorker::Job& job) mutable {
        TestRunner runner(game, {.bodies = bodies, .bodyMonitor = &bodyMonitor(BodyUse::Other)});
        for (TestFile& test : tests) {
            if (!test.source) continue;
            try {
                const auto [failure, halt] = runner.run(readPlay(*test.source, *game.program),
                                                        [&] { return !job.stop.stop_requested(); });
                test.failure = halt ? halt->message : failure;
            } catch (const FileError& error) {
                test.failure = error.what();
            }
        }
        job.report([this, game, tests, fired = runner.fired()] { showResults(*game.program, tests, fired); });
    });
}

void TestsPanel::showResults(const Program& program, const std::vector<TestFile>& tests,
                             const std::vector<bool>& fired) {
    int failures = 0;
    for (const TestFile& test : tests) {
        const QString name = QFileInfo(test.path).fileName();
        const QString reason = toQt(test.failure.value_or(""));
        auto* row = new QListWidgetItem(icon(test.failure ? "error" : "proved"),
                                        reason.startsWith(name) ? reason : (name + "  " + reason).trimmed());
        row->setData(Qt::UserRole, test.path);
        row->setToolTip(tr("Double-click to open it on the timeline"));
        list_->insertItem(test.failure ? failures++ : list_->count(), row);
    }
    summary_->setText(tr("%L1 of %L2 passed. They fire %L3 of %L4 transitions.")
                          .arg(list_->count() - failures)
                          .arg(list_->count())
                          .arg(std::ranges::count(fired, true))
                          .arg(fired.size()));
    tested_ = program.game;
    if (!playAlike(tested_, document_.game())) return;
    for (TransitionId rule = 0; rule < fired.size(); ++rule)
        covered_.emplace_back(program.places[rule], fired[rule]);
    canvas_.update();
}

void TestsPanel::paintCoverage(QPainter& painter) const {
    if (!showCoverage_->isChecked()) return;
    const QRectF visible = canvas_.visibleScene();
    for (const auto& [place, fired] : covered_) {
        const QRectF label = canvas_.diagram().rectOf(place);
        if (!visible.intersects(label) || canvas_.diagram().isHidden(place)) continue;
        QColor color = fired ? canvas_.theme().running : canvas_.theme().error;
        painter.setPen(fired ? QPen(Qt::NoPen) : QPen(color, 1.5, Qt::DashLine));
        color.setAlpha(64);
        painter.setBrush(color);
        painter.drawRoundedRect(label.adjusted(-2, -1, 2, 1), 6, 6);
    }
}

}  // namespace loopgraph
