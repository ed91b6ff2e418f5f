#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QProcess>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QTreeWidget>

#include "editor/playtest/game_pane.hpp"
#include "editor/playtest/play_test.hpp"
#include "player/game_view.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 15'000)

namespace {

constexpr std::string_view smallGame = R"("start": "title", "loops": [
    {"id": "title", "kind": "title", "position": [0, 0], "variables": [{"name": "lives", "initial": 2, "min": 0, "max": 20}],
     "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "one"}]},
    {"id": "one", "position": [260, 0], "transitions": [
        {"on": {"signal": "flag"}, "do": "replace", "to": "two"}, {"on": {"signal": "hit"}, "set": ["lives -= 1"], "do": "stay"},
        {"on": {"signal": "secret"}, "if": "lives > 5", "set": ["lives = 1 / (lives - 9) + 1"], "do": "stay"}]},
    {"id": "two", "kind": "ending", "position": [520, 0], "transitions": [{"on": {"key": "*"}, "do": "exit"}]},
    {"id": "lost", "position": [260, 260], "text": "{lives}", "transitions": [{"if": "lives == 0", "do": "quit"}]}])";

/// Reads what a user would see of a play-test.
class Tester : public EditorDriver {
public:
    using EditorDriver::EditorDriver;

    /// The loops that the canvas lights.
    QString lit() const {
        QStringList ids;
        for (const std::size_t loop : canvas().emphasis().stack)
            ids << QString::fromStdString(game().loops[loop].id);
        return ids.join(' ');
    }

    QString text(const QString& label) const { return find<QLabel>(label)->text(); }
    bool isPaused() const { return text("position").startsWith("Paused"); }
    int step() const { return text("position").section(' ', -1).remove(',').toInt(); }

    QTreeWidgetItem* fact(const QString& name) const {
        return find<QTreeWidget>("runRows")
            ->findItems(name, Qt::MatchStartsWith | Qt::MatchRecursive)
            .value(0);
    }
    QString valueOf(const QString& name) const { return fact(name) ? fact(name)->text(1) : QString(); }

    void setVariable(const QString& name, const QString& value) const {
        auto* tree = find<QTreeWidget>("runRows");
        tree->scrollToItem(fact(name));
        clickOn(tree->viewport(), tree->visualItemRect(fact(name)).center());
        enter(value);
    }

    void clickOn(QWidget* widget, QPoint point) const {
        click(canvas().mapFromGlobal(widget->mapToGlobal(point)));
    }

    void playTo(const QString& keys, const QString& stack) const {
        press(keys);
        if (!QTest::qWaitFor([&] { return lit() == stack; }, 15'000)) {
            throw std::runtime_error(
                ("The canvas lights '" + lit() + "', not '" + stack + "'.").toStdString());
        }
    }

    bool screenShowsTheGame() const {
        auto& pane = *find<GamePane>("gamePane");
        const QPoint corner = pane.mapToGlobal(QPoint());
        const QPixmap seen =
            pane.screen()->grabWindow(0, corner.x(), corner.y(), pane.width(), pane.height());
        return seen.toImage().convertToFormat(QImage::Format_RGB888) ==
               pane.view().grabFramebuffer().convertToFormat(QImage::Format_RGB888);
    }

    void rewrite(const Place& transition, const QString& rule) const {
        doubleClick(centreOf(transition));
        enter(rule);
    }
};

}  // namespace

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void aNewcomerDrawsPlaysSavesAndOpensThePlayer() {
        Tester editor;
        editor.openCopy("resources/examples/mario");
        QCOMPARE(editor.game().loops.size(), 35U);
        QVERIFY(editor.canvas().visibleScene().contains(editor.canvas().diagram().bounds()));
        editor.doubleClick({editor.canvas().width() / 2, 25});
        editor.enter("shortcut");
        editor.drag(editor.rimOf("world_1_1"), editor.bodyOf("shortcut"));
        editor.enter("pipe");
        editor.drag(editor.rimOf("shortcut"), editor.bodyOf("world_8_4"));

        editor.playTo("F5", "title");
        editor.playTo("Return", "world_1_1");
        editor.playTo("2", "shortcut");
        QVERIFY(editor.canvas().emphasis().fired.contains(editor.place("world_1_1").transitionAt(1)));
        editor.playTo("Return", "world_8_4");
        editor.playTo("1", "ending");
        editor.playTo("Shift+F5", "");
        QVERIFY(editor.canvas().hasFocus());
        editor.press("Ctrl+S");

        writeFile(editor.path("short.play"),
                  "tap Enter\nsignal pipe\nchoose 8-4\nsignal flag\nstep-until ending\n");
        QProcess player;
        player.start(QString::fromStdString(programPath("loopgraph-player")),
                     {editor.document().path(), "--trace", "--play", editor.path("short.play")});
        QVERIFY(player.waitForFinished(60'000));
        QCOMPARE(player.exitCode(), 0);
        QVERIFY(player.readAllStandardOutput().contains("init shortcut"));
    }

    void aDraftSaysWhyItDoesNotPlay() {
        Tester editor;
        editor.openCopy("tests/cases/files/misspelt-target.loops.json");
        editor.press("F5");
        EVENTUALLY(editor.notices().contains("Did you mean `won`?"));
        EVENTUALLY(editor.find<QListWidget>("findings")->count() == 1);
        editor.press("F8");
        QCOMPARE(editor.document().selection(), Selection{editor.place("meadow").transitionAt(1)});
        QCOMPARE(editor.canvas().emphasis().problems.at(editor.place("meadow").transitionAt(1)), true);
    }

    void theKeyboardPassingThroughTheProblemsChoosesNone() {
        Tester editor;
        editor.openCopy("tests/cases/files/misspelt-target.loops.json");
        EVENTUALLY(editor.find<QListWidget>("findings")->count() == 1);
        editor.find("findings")->setFocus(Qt::TabFocusReason);
        QCOMPARE(editor.document().selection(), Selection{});
    }

    void aClickOnTheCanvasLetsGoOfTheGamesKeys() {
        const Tester editor(R"("start": "a", "variables": [{"name": "presses", "initial": 0}],
            "loops": [{"id": "a", "transitions": [{"on": {"key": "Right"}, "set": ["presses += 1"], "do": "stay"}]}])");
        editor.playTo("F5", "a");
        for (const char* presses : {"1", "2"}) {
            editor.find("gamePane")->setFocus();
            QTest::keyPress(editor.window().windowHandle(), Qt::Key_Right);
            EVENTUALLY(editor.valueOf("presses") == presses);
            editor.click({5, 5});
        }
    }

    void itPausesStepsAndGoesBack() {
        const Tester editor(smallGame);
        editor.playTo("F5", "title");
        editor.playTo("Return", "title one");
        editor.playTo("1", "title two");
        editor.press("F6");
        const int end = editor.step();
        editor.press("F10 F10 Shift+F10");
        QCOMPARE(editor.step(), end + 1);
        editor.playTo("Ctrl+Shift+F10 Shift+F10", "title one");
        editor.playTo("F10", "title two");
        editor.clickOn(editor.find("timeline"), {1, 15});
        QCOMPARE(editor.step(), 0);
        editor.playTo("F6", "title two");

        editor.playTo("Ctrl+F10 Ctrl+Shift+F10 Shift+F10", "title one");
        editor.clickButton("Raise hit");
        QCOMPARE(editor.valueOf("lives"), "1");
        editor.press("Ctrl+F10");
        QCOMPARE(editor.lit(), "title one");
    }

    void goingOnGivesTheGameTheKeyboard() {
        const Tester editor(smallGame);
        for (const QString goOn : {"F6", "Shift+F6"}) {
            editor.playTo("F5", "title");
            editor.click(editor.bodyOf("one"));
            editor.press("F6");
            QVERIFY(editor.canvas().hasFocus());
            editor.playTo(goOn + " Return", "title one");
            editor.playTo("Shift+F5", "");
        }
    }

    void itStopsAtALoopATransitionAndACondition() {
        const Tester editor(smallGame);
        editor.click(editor.bodyOf("one"));
        editor.click(editor.centreOf(editor.place("one").transitionAt(0)), Qt::ShiftModifier);
        editor.playTo("F9 F5", "title");
        editor.clickOn(editor.find("breakWhen"), {10, 10});
        editor.enter("lives == 1");
        editor.find("gamePane")->setFocus();
        for (const auto& [keys, message] : {std::pair{"Return", "`one` has come on top"},
                                            {"F6 2", "`lives == 1`"},
                                            {"F6 1", "(flag) has fired"}}) {
            const CanvasCamera camera = editor.canvas().camera();
            const QSize size = editor.canvas().size();
            editor.press(keys);
            EVENTUALLY(editor.text("playMessage").contains(message));
            QVERIFY(editor.isPaused() && editor.find("playMessage")->isVisible());
            QVERIFY(editor.canvas().camera() == camera && editor.canvas().size() == size);
        }
    }

    void itExplainsAGuardTakesAValueAndShowsAHalt() {
        const Tester editor(smallGame);
        editor.playTo("F5", "title");
        editor.playTo("Return", "title one");
        EVENTUALLY(editor.valueOf("secret") == "It needs `lives > 5`, but lives is 2.");
        editor.setVariable("lives", "9");
        EVENTUALLY(editor.valueOf("secret") == "stay");
        editor.clickButton("Raise secret");
        EVENTUALLY(editor.text("playMessage").contains("divided by zero"));
        QCOMPARE(editor.lit(), "title one");

        editor.rewrite(editor.place("one").transitionAt(2), "secret / lives = 3");
        EVENTUALLY(editor.valueOf("lives") == "3");
        QVERIFY(editor.isPaused());
    }

    void itPlaysFromALoopOrOffersToStartItAlone() {
        const Tester editor(smallGame);
        editor.click(editor.bodyOf("two"));
        editor.playTo("Ctrl+F5", "title two");
        editor.click(editor.bodyOf("lost"));
        QCOMPARE(editor.document().selection(), Selection{editor.place("lost")});
        editor.press("Ctrl+F5");
        EVENTUALLY(editor.notices().contains("No play reaches lost"));
        editor.clickButton("Start It Alone");
        EVENTUALLY(editor.lit() == "lost" && editor.valueOf("lives") == "2");
    }

    void theRunTakesAnEditOrSaysWhereItDiffers() {
        const Tester editor(smallGame);
        editor.playTo("F5", "title");
        editor.playTo("Return", "title one");
        editor.playTo("2 1", "title two");
        editor.press("F6");
        const int step = editor.step();
        editor.rewrite(editor.place("one").transitionAt(1), "hit / lives += 10");
        EVENTUALLY(editor.valueOf("lives") == "12");
        QCOMPARE(editor.step(), step);

        editor.rewrite(editor.place("one").transitionAt(0), "flag [nonsense]");
        EVENTUALLY(editor.text("playMessage").contains("goes on under the game as it was"));
        editor.click(editor.bodyOf("two"));
        editor.press("Del");
        EVENTUALLY(
            editor.text("playMessage").contains("now `one` stays on top, where before `two` comes on top"));
        editor.playTo("Ctrl+Z Ctrl+Z Ctrl+Z", "title one");
        EVENTUALLY(editor.lit() == "title two" && editor.valueOf("lives") == "1");
    }

    void aRunIsKeptAsATestWhoseFailureOpens() {
        const Tester editor(smallGame);
        editor.playTo("F5", "title");
        editor.playTo("Return", "title one");
        editor.playTo("2 1", "title two");
        editor.press("Ctrl+T Shift+F5");
        QVERIFY(bytesOf(editor.path("tests/to_two.play"))
                    .endsWith("expect-stack title two\nexpect lives == 1\n"));
        EVENTUALLY(editor.text("testSummary") == "1 of 1 passed. They fire 3 of 6 transitions.");
        const QImage tinted = editor.canvas().grab().toImage();
        editor.clickButton("Show coverage");
        QVERIFY(editor.canvas().grab().toImage() != tinted);

        editor.rewrite(editor.place("one").transitionAt(1), "hit");
        editor.press("Ctrl+R");
        EVENTUALLY(editor.text("testSummary").startsWith("0 of 1"));
        editor.clickOn(editor.find("tests"), {40, 8});
        editor.playTo("Return", "title two");
        QVERIFY(editor.text("playMessage").contains("Expected `lives == 1`, but lives is 2"));
    }

    void aRecordingOpensAndItsTraceLeadsToAStep() {
        const Tester editor(smallGame);
        writeFile(editor.path("report.play"), "seed 7\nstep 5\ntap Enter\nstep 40\nstep-until renamed\n");
        answerNextFileDialog(editor.path("report.play"));
        editor.find<QAction>("open-recording")->trigger();
        EVENTUALLY(editor.lit() == "title one" && editor.step() == 45);
        QVERIFY(editor.text("playMessage").startsWith("report.play:5:"));

        editor.find("traceDock")->raise();
        auto* trace = editor.find<QListView>("trace");
        const QModelIndex line = trace->model()->index(2, 0);
        QCOMPARE(line.data().toString(), "6 init one");
        EVENTUALLY(!trace->viewport()->visibleRegion().isEmpty());
        trace->scrollTo(line);
        QTest::mouseClick(trace->viewport(), Qt::LeftButton, {}, trace->visualRect(line).center());
        QCOMPARE(editor.step(), 6);
    }

    void itRunsFasterAndSlower() {
        const Tester editor(smallGame);
        editor.playTo("F5 F7 F7", "title");
        QCOMPARE(editor.window().playTest().debugger()->speed(), 4.0);
        editor.press("Shift+F7 Shift+F7 Shift+F7");
        QCOMPARE(editor.find<QMenu>("speeds")->menuAction()->iconText(), "1/2×");
        editor.playTo("Return", "title one");
    }

    void aLineTypedInThePastTakesTheRunOver() {
        Tester editor;
        editor.openCopy("tests/cases/games/cloak.loops.json");
        editor.playTo("F5", "foyer");
        editor.type("west");
        editor.playTo("Return", "cloakroom");
        editor.playTo("F6 F10 Ctrl+Shift+F10 Shift+F10", "foyer");
        editor.type("south");
        editor.playTo("Return", "dark_bar");
    }

    void aFindingShowsItsPathPlaysAndCanBeAllowed() {
        Tester editor;
        editor.openCopy("tests/cases/games/metroid.loops.json");
        const auto* findings = editor.find<QListWidget>("findings");
        EVENTUALLY(findings->count() == 2);
        editor.press("F8");
        const Place blamed = editor.canvas().emphasis().blamed.value();
        QCOMPARE(editor.canvas().emphasis().path.back(), blamed);
        editor.clickButton("Play It");
        EVENTUALLY(editor.canvas().emphasis().fired.contains(blamed));
        editor.press("Shift+F5");
        editor.clickButton("This Is Intended");
        QCOMPARE(ownerAt(editor.game(), blamed).allow, std::vector<std::string>{"soft-lock"});
        EVENTUALLY(findings->count() == 1);
        editor.press("F8");
        editor.clickButton("This Is Intended");
        EVENTUALLY(findings->count() == 0 && !editor.text("checkSummary").isEmpty());
    }

    void theNextEditCancelsACheckThatWouldNotEnd() {
        const Tester editor(
            R"("start": "a", "variables": [{"name": "n", "initial": 0}, {"name": "m", "initial": 0}], "loops": [
            {"id": "a", "kind": "title", "transitions": [{"on": {"key": "A"}, "set": ["n += 1"], "do": "stay"},
                {"on": {"key": "B"}, "set": ["m += n"], "do": "stay"}, {"on": {"key": "C"}, "if": "n * n == m - 99999", "do": "restart"}]}])");
        EVENTUALLY(editor.text("checkSummary").contains("s so far"));
        editor.click(editor.centreOf(Place::loop(0).transitionAt(2)));
        editor.press("Del");
        EVENTUALLY(!editor.text("checkSummary").contains("so far"));
        QVERIFY(!editor.text("checkSummary").contains("`m`"));
    }

    void theSearchForAWayLeavesTheEditorFree() {
        const Tester editor(
            R"("start": "a", "variables": [{"name": "n", "initial": 0}, {"name": "m", "initial": 0}], "loops": [
            {"id": "a", "transitions": [{"on": {"key": "A"}, "set": ["n += 1"], "do": "stay"},
                {"on": {"key": "B"}, "set": ["m += n"], "do": "stay"}, {"if": "n * n == m + 99999999", "do": "replace", "to": "far"}]},
            {"id": "far"}])");
        editor.document().select({editor.place("far")});
        editor.press("Ctrl+F5");
        QCOMPARE(editor.window().statusBar()->currentMessage(), "Looking for a way to far…");
        editor.playTo("F5", "a");
        QCOMPARE(editor.notices(), "");
    }

    void theGameTakesTheWholeScreenAndGivesItBack() {
        const Tester editor(smallGame);
        editor.playTo("F5", "title");
        for (const char* wayOut : {"F11", "Alt+Return", "Shift+F5"}) {
            editor.press("F11");
            QVERIFY(editor.window().isFullScreen());
            QTRY_COMPARE(editor.find("gamePane")->width(), editor.window().width());
            editor.press(wayOut);
            QVERIFY(!editor.window().isFullScreen());
            QVERIFY(editor.canvas().isVisible() && editor.find("outlineDock")->isVisible());
            QTRY_VERIFY(editor.canvas().width() > editor.window().width() / 3);
        }
    }

    void theGameGoesOnInAFloatingDock() {
        const Tester editor(smallGame);
        editor.playTo("F5", "title");
        EVENTUALLY(editor.screenShowsTheGame());
        editor.find<QDockWidget>("gameDock")->setFloating(true);
        QVERIFY(QTest::qWaitForWindowExposed(editor.find("gameDock")));
        QTest::keyClick(editor.find("gamePane"), Qt::Key_Return);
        EVENTUALLY(editor.lit() == "title one" && editor.screenShowsTheGame());
        editor.find("gameDock")->close();
        EVENTUALLY(editor.lit().isEmpty());
        editor.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor.window()));
        editor.playTo("F5", "title");
        EVENTUALLY(editor.screenShowsTheGame());
    }
};

QTEST_MAIN(PlayingTest)
#include "playing_test.moc"
