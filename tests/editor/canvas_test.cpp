#include <random>

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QStatusBar>
#include <QUndoStack>
#include <QWheelEvent>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view smallGame = R"("start": "title", "actions": {"pause": ["P"]},
    "variables": [{"name": "lives", "initial": 3}],
    "groups": [{"id": "stages", "transitions": [
        {"on": {"action": "pause"}, "do": "push", "to": "paused"},
        {"on": {"signal": "died"}, "if": "lives > 1", "do": "restart"}]}],
    "loops": [
        {"id": "title", "kind": "title", "position": [0, 0], "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "one"}]},
        {"id": "one", "group": "stages", "position": [300, 0], "transitions": [{"on": {"signal": "flag"}, "do": "replace", "to": "two"}]},
        {"id": "two", "group": "stages", "position": [560, 0], "transitions": [
            {"on": {"key": "P"}, "do": "stay"}, {"on": {"signal": "flag"}, "do": "replace", "to": "title"}]},
        {"id": "paused", "kind": "menu", "position": [430, 300], "transitions": [{"on": {"key": "P"}, "do": "exit"}]}])";

constexpr QPointF emptySpot(60, 260);

}  // namespace

class CanvasTest : public QObject {
    Q_OBJECT

private slots:
    void aDoubleClickAddsALoopAndNamesItInOneStep() {
        const EditorDriver editor(smallGame);
        const Game before = editor.snapshot();
        editor.doubleClick(editor.at(emptySpot));
        editor.enter("Boss fight!");
        QCOMPARE(editor.loop("boss_fight").label, "Boss fight!");
        QCOMPARE(editor.loop("boss_fight").position, (Point{60, 260}));
        for (std::size_t i = 0; i < before.loops.size(); ++i)
            QCOMPARE(editor.game().loops[i], before.loops[i]);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.game(), before);
    }

    void aUsualNameGivesANewLoopItsKind() {
        const EditorDriver editor(smallGame);
        editor.doubleClick(editor.at(emptySpot));
        editor.enter("Game Over");
        QCOMPARE(editor.loop("game_over").kind, LoopKind::GameOver);
        editor.press("C");
        editor.enter("Pause menu");
        editor.press("Return");
        QVERIFY(editor.loop("pause_menu").kind == LoopKind::Menu && editor.loop("pause_menu").overlay);
        editor.document().goTo(editor.place("two"));
        editor.press("F2");
        editor.enter("ending");
        QCOMPARE(editor.loop("ending").kind, LoopKind::Stage);
    }

    void theFirstLoopOfAnEmptyWindowIsItsStart() {
        const EditorDriver editor;
        QVERIFY(editor.find("welcome")->isVisible());
        editor.doubleClick(editor.canvas().rect().center());
        editor.enter("intro");
        QCOMPARE(editor.game().start, "intro");
        QVERIFY(!editor.find("welcome")->isVisible());
    }

    void aDragFromTheRimConnectsOrMakesTheTarget() {
        const EditorDriver editor(smallGame);
        editor.drag(editor.rimOf("title"), editor.bodyOf("paused"), Qt::ShiftModifier);
        QCOMPARE(describeEffect(editor.loop("title").transitions.back()), "push paused");
        QCOMPARE(describeRule(editor.loop("title").transitions.back()), "paused");
        editor.drag(editor.rimOf("paused"), editor.at(emptySpot));
        editor.enter("options");
        QCOMPARE(editor.loop("paused").transitions.back().to, "options");
        QCOMPARE(editor.loop("paused").transitions.back().on.front().kind, TriggerKind::Choice);
        QCOMPARE(editor.loop("paused").transitions.back().on.front().text, "options");
        QCOMPARE(editor.document().history().count(), 2);
    }

    void aSlipAtTheRimDrawsNothing() {
        const EditorDriver editor(smallGame);
        editor.drag(editor.rimOf("title"), editor.bodyOf("title"));
        QVERIFY(!editor.document().isModified());
    }

    void anArrowIsRetargetedByItsHeadAndBentByItsMiddle() {
        const EditorDriver editor(smallGame);
        const Place arrow = editor.place("title").transitionAt(0);
        editor.click(editor.centreOf(arrow));
        editor.drag(editor.at(editor.canvas().diagram().pathOf(arrow).pointAtPercent(0.98)),
                    editor.bodyOf("paused"));
        QCOMPARE(transitionAt(editor.game(), arrow).to, "paused");
        editor.drag(editor.centreOf(arrow), editor.at(emptySpot));
        QVERIFY(editor.canvas().diagram().pathOf(arrow).intersects(
            QRectF(emptySpot, emptySpot).adjusted(-15, -15, 15, 15)));
        editor.press("B");
        QVERIFY(!transitionAt(editor.game(), arrow).bend);
    }

    void aDragIsOneStepAndEscapeCancelsIt() {
        const EditorDriver editor(smallGame);
        editor.pull(editor.bodyOf("title"), editor.at(emptySpot));
        editor.press("Esc");
        editor.letGo(editor.at(emptySpot));
        QCOMPARE(editor.canvas().diagram().rectOf(editor.place("title")).center(), QPointF(0, 0));
        editor.drag(editor.bodyOf("title"), editor.at(emptySpot + QPointF(2, 1)));
        QCOMPARE(editor.loop("title").position, (Point{60, 260}));
        QCOMPARE(editor.document().history().count(), 1);
    }

    void loopsAreDraggedIntoAndOutOfFrames() {
        const EditorDriver editor(smallGame);
        editor.drag(editor.bodyOf("paused"), editor.at({430, 20}));
        QCOMPARE(editor.loop("paused").group, "stages");
        editor.drag(editor.bodyOf("one"), editor.at(emptySpot));
        QCOMPARE(editor.loop("one").group, "");
        editor.drag(editor.bodyOf("two"), editor.at({560, 260}), Qt::ShiftModifier);
        QCOMPARE(editor.loop("two").group, "stages");
    }

    void theLastMemberLeavesItsFrameBehind() {
        const EditorDriver editor(smallGame);
        editor.click(editor.bodyOf("one"));
        editor.press("Del");
        editor.drag(editor.bodyOf("two"), editor.at(emptySpot));
        QCOMPARE(editor.loop("two").group, "");
        QVERIFY(editor.canvas().diagram().rectOf(editor.place("stages")).contains(560, 0));
    }

    void groupsAreMadeMovedCollapsedAndDissolved() {
        const EditorDriver editor(smallGame);
        editor.click(editor.bodyOf("one"));
        editor.press("Ctrl+G");
        editor.enter("world");
        QCOMPARE(ownerAt(editor.game(), editor.place("world")).group, "stages");
        editor.press("Down E");
        QCOMPARE(editor.loop("one").position, (Point{300, 10}));
        QVERIFY(editor.canvas().diagram().isHidden(editor.place("one")));
        editor.press("E U Ctrl+Shift+G");
        QVERIFY(!editor.has("stages"));
        QCOMPARE(editor.loop("two").transitions.size(), 4U);
    }

    void theRubberBandSelectsAndTheSelectionAligns() {
        const EditorDriver editor(smallGame);
        editor.drag(editor.at({-20, 330}), editor.at({400, 10}));
        QCOMPARE(editor.document().selection(),
                 (Selection{editor.place("title"), editor.place("one"), editor.place("paused")}));
        editor.press("H Shift+H");
        QCOMPARE(editor.loop("one").position, (Point{215, editor.loop("paused").position->y}));
        QCOMPARE(editor.loop("two").position, (Point{560, 0}));
    }

    void aRenameIsFollowedAndATakenNameRefused() {
        const EditorDriver editor(smallGame);
        editor.click(editor.bodyOf("title"));
        editor.press("F2");
        editor.enter("PAUSED");
        QVERIFY(editor.find<QLabel>("promptRemark")->text().contains("taken"));
        QCOMPARE(editor.find<QLineEdit>("prompt")->text(), "PAUSED");
        editor.press("Ctrl+A");
        editor.enter("intro");
        QCOMPARE(editor.game().start, "intro");
        QCOMPARE(editor.loop("two").transitions.back().to, "intro");
        QCOMPARE(editor.document().history().count(), 1);
    }

    void aGameIsDrawnFromTheKeyboardAlone() {
        const EditorDriver editor;
        editor.press("N");
        editor.enter("title");
        editor.press("C");
        editor.enter("Meadow 1");
        editor.press("Return T X");
        editor.enter("after 2 s, Escape");
        editor.press("U 3 Ctrl+Left");
        QCOMPARE(editor.loop("title").transitions.front().to, "meadow_1");
        QCOMPARE(describeRule(editor.loop("meadow_1").transitions.front()), "after 2 s, Escape");
        QCOMPARE(editor.loop("meadow_1").kind, LoopKind::GameOver);
        QCOMPARE(editor.document().selection(), Selection{editor.place("title")});
    }

    void copiesPointAtEachOtherInThisWindowAndAnother() {
        const EditorDriver editor(smallGame);
        editor.click(editor.bodyOf("one"));
        editor.click(editor.bodyOf("two"), Qt::ShiftModifier);
        editor.press("Ctrl+C Ctrl+V");
        QCOMPARE(editor.loop("one_2").transitions.back().to, "two_2");
        QCOMPARE(editor.loop("two_2").transitions.back().to, "title");
        const Diagram& diagram = editor.canvas().diagram();
        QVERIFY(!diagram.rectOf(editor.place("one_2")).intersects(diagram.rectOf(editor.place("one"))));

        editor.press("Ctrl+Z F");
        editor.click(editor.bodyOf("stages"));
        editor.press("Ctrl+X");
        QVERIFY(!editor.has("one"));
        const EditorDriver other;
        other.press("Ctrl+V");
        QCOMPARE(other.loop("two").group, "stages");
        QCOMPARE(other.game().actions, editor.game().actions);
        QCOMPARE(other.game().variables, editor.game().variables);
    }

    void aCutTellsOfTheArrowsThatItTakes() {
        const EditorDriver editor(R"("start": "a", "loops": [
            {"id": "a", "transitions": [{"on": {"key": "A"}, "do": "replace", "to": "b"}]},
            {"id": "b", "transitions": [{"on": {"key": "A"}, "do": "replace", "to": "b"}]}])");
        editor.click(editor.bodyOf("b"));
        editor.press("Ctrl+X");
        QVERIFY(editor.window().statusBar()->currentMessage().contains("removed 1 arrow that"));
    }

    void aHeldKeyIsOneUndoStepAndThePictureFollowsIt() {
        EditorDriver editor;
        editor.openCopy("resources/examples/pokemon");
        editor.document().select({Place::loop(1)});
        for (int repeat = 0; repeat < 20; ++repeat)
            QTest::simulateEvent(editor.window().windowHandle(), true, Qt::Key_Down, {}, {}, repeat > 0);
        QCOMPARE(editor.document().history().count(), 1);
        Diagram fresh;
        fresh.show(editor.game());
        const Diagram& shown = editor.canvas().diagram();
        forEachOwner(editor.game(), [&](const Place& place, const Owner&) {
            QTRY_COMPARE(shown.rectOf(place), fresh.rectOf(place));
        });
        forEachTransition(editor.game(), [&](const Place& place, const Transition& transition) {
            if (!takesTarget(transition.verb)) return;
            const QPointF tail = shown.pathOf(place).elementAt(0);
            QVERIFY(shown.rectOf(place.owner()).adjusted(-1, -1, 1, 1).contains(tail));
        });
    }

    void theThemeFollowsTheDesktops() {
        const QTemporaryDir programs;
        const auto setScheme = [&](const QByteArray& scheme) {
            writeFile(programs.filePath("gsettings"), "#!/bin/sh\necho " + scheme);
            QFile::setPermissions(programs.filePath("gsettings"),
                                  QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        };
        const auto restore = qScopeGuard([path = qgetenv("PATH")] {
            qputenv("PATH", path);
            qunsetenv("XDG_CURRENT_DESKTOP");
        });
        qputenv("PATH", QFile::encodeName(programs.path()));
        qputenv("XDG_CURRENT_DESKTOP", "GNOME");
        setScheme("prefer-dark");
        const EditorDriver editor;
        QTRY_COMPARE(editor.canvas().theme().background, Theme::dark().background);
        setScheme("default");
        const auto comeBack = [&] {
            QEvent activation(QEvent::WindowActivate);
            QApplication::sendEvent(&editor.window(), &activation);
            return editor.canvas().theme().background;
        };
        QTRY_COMPARE(comeBack(), Theme::light().background);
    }

    void pastingOtherTextChangesNothing() {
        const EditorDriver editor(smallGame);
        QApplication::clipboard()->setText("{ not a game");
        editor.press("Ctrl+V");
        QVERIFY(!editor.document().isModified());
    }

    void deletingALoopWhileDraggingFromItTakesItsArrows() {
        const EditorDriver editor(smallGame);
        const Game before = editor.snapshot();
        editor.pull(editor.rimOf("one"), editor.at(emptySpot));
        editor.press("Del");
        editor.letGo(editor.at(emptySpot));
        QCOMPARE(editor.game().loops.size(), 3U);
        QVERIFY(editor.loop("title").transitions.empty());
        editor.press("Ctrl+Z");
        QCOMPARE(editor.game(), before);
    }

    void eachOfSeveralArrowsToItselfCanBePicked() {
        const EditorDriver editor(R"("start": "a", "loops": [{"id": "a", "transitions": [
            {"on": {"key": "A"}, "do": "replace", "to": "a"}, {"on": {"key": "B"}, "do": "push", "to": "a"},
            {"on": {"key": "C"}, "do": "replace", "to": "a"}]}])");
        for (std::size_t i = 0; i < 3; ++i) {
            editor.click(editor.centreOf(Place::loop(0).transitionAt(i)));
            QCOMPARE(editor.document().selection(), Selection{Place::loop(0).transitionAt(i)});
        }
    }

    void aSelectionShowsWhatItInheritsAndWhereItReturns() {
        const EditorDriver editor(smallGame);
        const Place stages = editor.place("stages");
        editor.click(editor.bodyOf("two"));
        QCOMPARE(editor.canvas().emphasis().related,
                 (Selection{stages.transitionAt(0), stages.transitionAt(1)}));
        QCOMPARE(editor.canvas().emphasis().shadowed, Selection{stages.transitionAt(0)});
        editor.click(editor.centreOf(editor.place("paused").transitionAt(0)));
        QCOMPARE(editor.canvas().emphasis().related, (Selection{editor.place("one"), editor.place("two")}));
    }

    void theWheelZoomsAboutThePointerAndTheMinimapPans() {
        const EditorDriver editor(smallGame);
        const QPoint pointer = editor.bodyOf("two");
        QVERIFY(!editor.find("minimap")->isVisible());
        QWheelEvent wheel(pointer, editor.canvas().mapToGlobal(pointer), {}, {0, 600}, {}, {},
                          Qt::NoScrollPhase, false);
        const double zoom = editor.canvas().camera().zoom;
        QApplication::sendEvent(&editor.canvas(), &wheel);
        QVERIFY(editor.canvas().camera().zoom > 2 * zoom);
        QVERIFY((editor.bodyOf("two") - pointer).manhattanLength() <= 3);
        QVERIFY(!editor.canvas().rect().contains(editor.bodyOf("title")));
        editor.find("minimap")->repaint();
        editor.click(editor.find("minimap")->pos() + QPoint(25, 35));
        QVERIFY(editor.canvas().rect().contains(editor.bodyOf("title")));
    }

    void theContextMenuAddsANoteWhereItWasOpened() {
        const EditorDriver editor(smallGame);
        editor.click(editor.at(emptySpot), {}, Qt::RightButton);
        QTRY_VERIFY(QApplication::activePopupWidget());
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(editor.find<QAction>("note")).center());
        editor.enter("<b>x</b> & \"y\"");
        QCOMPARE(editor.game().notes[0], (Note{"<b>x</b> & \"y\"", {60, 260}}));
    }

    void theKeyboardComesBackFromAField() {
        const EditorDriver editor;
        editor.press("Ctrl+F");
        QVERIFY(!editor.canvas().hasFocus());
        editor.press("Ctrl+E");
        QVERIFY(editor.canvas().hasFocus());
    }

    void aLetterPicksFromAnOpenMenu() {
        const EditorDriver editor(smallGame);
        editor.press("Alt+S");
        QTRY_VERIFY(QApplication::activePopupWidget());
        editor.press("N Esc Esc");
        QVERIFY(!editor.document().isModified());
    }

    void theCommandPaletteBringsBackAClosedPanel() {
        const EditorDriver editor;
        QWidget* outline = editor.find("outlineDock");
        outline->close();
        editor.press("Ctrl+K");
        editor.enter("outline");
        QTRY_VERIFY(outline->isVisible());
    }

    void layingOutIsOneStep() {
        const EditorDriver editor(smallGame);
        const Game before = editor.snapshot();
        editor.press("Ctrl+L");
        QVERIFY(editor.game() != before);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.game(), before);
    }

    void randomEditsUndoAndRedoToTheSameBytes_data() {
        QTest::addColumn<int>("seed");
        for (const int seed : {1, 2, 3}) QTest::addRow("%d", seed) << seed;
    }

    void randomEditsUndoAndRedoToTheSameBytes() {
        QFETCH(int, seed);
        std::mt19937 chance(seed);
        const EditorDriver editor(smallGame);
        const auto pick = [&](const QStringList& options) { return options[chance() % options.size()]; };
        const auto anywhere = [&] {
            const SharedList<Loop>& loops = editor.game().loops;
            const QPoint point =
                loops.empty() || chance() % 3 == 0
                    ? QPoint(static_cast<int>(chance() % 800), static_cast<int>(chance() % 500))
                    : editor.centreOf(Place::loop(chance() % loops.size())) +
                          QPoint(0, static_cast<int>(chance() % 24));
            return editor.canvas().rect().contains(point) ? point : QPoint(5, 5);
        };
        QUndoStack& history = editor.document().history();
        std::vector<std::string> moments{writeGame(editor.game())};
        connect(&history, &QUndoStack::indexChanged, this, [&](int index) {
            moments.resize(index);
            moments.push_back(writeGame(editor.game()));
        });
        for (int turn = 0; turn < 150; ++turn) {
            switch (chance() % 5) {
                case 0: editor.click(anywhere(), chance() % 2 ? Qt::ShiftModifier : Qt::NoModifier); break;
                case 1: editor.drag(anywhere(), anywhere()); break;
                case 2: editor.doubleClick(anywhere()); break;
                default:
                    editor.press(pick({"N",      "M",
                                       "C",      "X",
                                       "S",      "3",
                                       "Ctrl+2", "Ctrl+3",
                                       "Del",    "Ctrl+D",
                                       "Ctrl+C", "Ctrl+V",
                                       "Ctrl+G", "Ctrl+Shift+G",
                                       "E",      "F2",
                                       "]",      "U",
                                       "H",      "Left",
                                       "Ctrl+L", "Ctrl+Shift+L",
                                       "Ctrl+Z", "F"}));
            }
            if (!editor.find("prompt")->isVisible()) continue;
            editor.enter(pick({"one", "Zoë & <b>", "cave", "x [lives > 1] / lives -= 1", "after 2"}));
            while (editor.find("prompt")->isVisible()) editor.press("Esc");
        }
        history.disconnect(this);
        QVERIFY(moments.size() > 20);
        for (std::size_t i = moments.size(); i-- > 0; editor.press("Ctrl+Z")) {
            QCOMPARE(writeGame(editor.game()), moments[i]);
            QCOMPARE(readGame(Source("moment", moments[i])), editor.game());
        }
        for (const std::string& moment : moments) {
            QCOMPARE(writeGame(editor.game()), moment);
            editor.press("Ctrl+Shift+Z");
        }
    }
};

QTEST_MAIN(CanvasTest)
#include "canvas_test.moc"
