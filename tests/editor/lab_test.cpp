#include <QAction>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPointer>
#include <QRegularExpression>

#include "editor/lab/experiment.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::lab;
using namespace loopgraph::test;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view door = R"("start": "hall", "timing": {"rate": 60}, "loops": [
    {"id": "hall", "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "room"}]},
    {"id": "room", "transitions": [{"on": {"key": "Escape"}, "do": "exit"}, {"on": {"key": "Q"}, "do": "quit"}]}])";

constexpr std::array allHardware{Hardware::Fast, Hardware::Slow, Hardware::Jittery, Hardware::Stalling};

ExperimentSetup setupOf(TimingMode mode, Hardware right = Hardware::Slow) {
    return {.game = builtInGame(), .mode = mode, .hardware = {Hardware::Fast, right}};
}

/// Game time for each second of real time.
double speedOf(const Experiment& experiment, std::size_t side) {
    return std::chrono::duration<double>(experiment.machine(side).gameTime()) / experiment.now();
}

bool keepsTime(const Experiment& experiment, std::size_t side) {
    return std::abs(speedOf(experiment, side) - 1) < 0.03;
}

double widestGapInHeight(Experiment& experiment) {
    double widest = 0;
    while (experiment.now() < 20s) {
        experiment.advance(50ms);
        widest = std::max(widest, std::abs(experiment.machine(0).ball().position.y -
                                           experiment.machine(1).ball().position.y));
    }
    return widest;
}

/// The lab's window, opened from the editor's menu.
struct LabDriver {
    explicit LabDriver(const EditorDriver& editor) {
        editor.find<QAction>("timing-lab")->trigger();
        window = editor.find("timingLab");
        if (!QTest::qWaitFor([this] { return QGuiApplication::focusWindow() == window->windowHandle(); },
                             20'000))
            qFatal("The lab did not get the keyboard.");
    }

    QString text(const char* name) const { return window->findChild<QLabel*>(name)->text(); }

    void choose(const char* name, const QString& item) const {
        auto* box = window->findChild<QComboBox*>(name);
        while (box->currentText() != item)
            QTest::keyClick(box, box->findText(item) < box->currentIndex() ? Qt::Key_Up : Qt::Key_Down);
    }

    QPointer<QWidget> window;
};

}  // namespace

class LabTest : public QObject {
    Q_OBJECT

private slots:
    void freeRacesOnAFastMachine() {
        Experiment experiment(setupOf(TimingMode::Free));
        experiment.advance(20s);
        QVERIFY(speedOf(experiment, 0) > 3);
        QVERIFY(speedOf(experiment, 1) < 0.6);
    }

    void syncedSlowsDownOnASlowMachine() {
        Experiment experiment(setupOf(TimingMode::Synced));
        experiment.advance(20s);
        QVERIFY(keepsTime(experiment, 0));
        QVERIFY(speedOf(experiment, 1) < 0.6);
    }

    void variableKeepsTimeButDriftsApart() {
        Experiment experiment(setupOf(TimingMode::Variable));
        QVERIFY(widestGapInHeight(experiment) > 0.6);
        QVERIFY(keepsTime(experiment, 0) && keepsTime(experiment, 1));
        QVERIFY(experiment.hasDiverged());

        Experiment alike(setupOf(TimingMode::Variable, Hardware::Fast));
        QCOMPARE(widestGapInHeight(alike), 0.0);
        QVERIFY(!alike.hasDiverged());
    }

    void fixedAgreesStepForStepOnEveryMachine() {
        for (const Hardware hardware : allHardware) {
            ExperimentSetup setup = setupOf(TimingMode::Fixed, hardware);
            setup.game = gameOf(door);
            Experiment experiment(setup);
            for (int i = 0; i < 40; ++i) {
                const Key key = *keyNamed(i % 2 == 0 ? "Enter" : "Escape");
                experiment.give(Input::press(key));
                experiment.advance(110ms);
                experiment.give(Input::release(key));
                experiment.advance(710ms);
            }
            QVERIFY(!experiment.hasDiverged());
            QVERIFY(experiment.stepsAgreed() > 1500);
            QVERIFY(experiment.machine(1).run().stackChanges() > 30);
        }
    }

    void fixedKeepsTimeOnASlowMachineWithFewerFrames() {
        Experiment experiment(setupOf(TimingMode::Fixed));
        experiment.advance(20s);
        QVERIFY(keepsTime(experiment, 0) && keepsTime(experiment, 1));
        QVERIFY(experiment.machine(0).frames().size() > 5 * experiment.machine(1).frames().size());
    }

    void modelsThatWaitStepOnlyForInput() {
        for (const auto& [mode, steps] : {std::pair{TimingMode::Command, 3}, {TimingMode::Event, 5}}) {
            Experiment experiment(setupOf(mode));
            experiment.advance(6s);
            QCOMPARE(experiment.machine(0).run().stepNumber(), steps);
        }
    }

    void aPlayFileComesByTime() {
        for (const TimingMode mode : {TimingMode::Event, TimingMode::Variable, TimingMode::Fixed}) {
            ExperimentSetup setup = setupOf(mode);
            setup.game = gameOf(door);
            setup.playFile = Source("in.play", "step 120\nexpect false\npress Enter\nstep\n");
            Experiment experiment(setup);
            experiment.advance(1900ms);
            QCOMPARE(experiment.machine(0).run().stackIds().back(), "hall");
            experiment.advance(200ms);
            for (const int side : {0, 1}) QCOMPARE(experiment.machine(side).run().stackIds().back(), "room");
        }
    }

    void withoutAGameItRunsItsOwn() {
        const EditorDriver editor;
        const LabDriver lab(editor);
        QVERIFY(lab.text("note").contains("no loops"));
        QTRY_VERIFY_WITH_TIMEOUT(lab.text("verdict").contains(QRegularExpression("agree.* \\d\\d")), 20'000);
        lab.choose("model", "variable");
        QTRY_VERIFY(lab.text("verdict").contains("diverged"));
        lab.choose("model", "free");
        QTRY_VERIFY(lab.text("verdict").contains("The left one is"));

        editor.document().edit("Break", [](Game& game) {
            game = gameOf(door);
            game.start = "nowhere";
        });
        QVERIFY(lab.text("note").contains("has errors"));
        editor.document().setPath(editor.path("game.loops.json"));
        writeFile(editor.path("bad.lua"), "end");
        editor.document().edit("Script", [](Game& game) {
            game = gameOf(R"("start": "a", "loops": [{"id": "a", "script": "bad.lua"}])");
        });
        QVERIFY(lab.text("note").contains("halts as it starts"));
        lab.window->close();
        QTRY_VERIFY(!lab.window);
    }

    void keysAndPlayFilesReachBothMachines() {
        const EditorDriver editor(door);
        QDir().mkpath(editor.path("tests"));
        writeFile(editor.path("tests/leave.play"), "press Enter\nstep 5\npress Q\nstep\n");
        writeFile(editor.path("tests/wrong.play"), "step\ndance\n");
        const LabDriver lab(editor);
        QVERIFY(!lab.text("note").contains("built-in"));
        QTest::keyClick(lab.window->windowHandle(), Qt::Key_Return);
        QTest::keyClick(lab.window->windowHandle(), Qt::Key_Q);
        QTRY_VERIFY(lab.text("verdict").contains("ended"));

        lab.choose("input", "leave.play");
        QVERIFY(!lab.text("verdict").contains("ended"));
        QTRY_VERIFY(lab.text("verdict").contains("up to step 6. The run has ended"));
        lab.choose("input", "wrong.play");
        QVERIFY(lab.text("verdict").contains("wrong.play:2"));
    }
};

QTEST_MAIN(LabTest)
#include "lab_test.moc"
