// What a designer meets while drawing a story in the real window.

#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QStatusBar>
#include <QTextBrowser>
#include <QUndoStack>

#include "core/model/describe.hpp"
#include "editor/playtest/play_test.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view story = R"("start": "title",
    "groups": [{"id": "town", "transitions": [{"on": {"key": "Escape"}, "do": "push", "to": "n0"}]}],
    "loops": [
        {"id": "title", "kind": "title", "position": [0, 0], "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "dock"}]},
        {"id": "dock", "group": "town", "position": [300, 0], "transitions": [
            {"on": {"choice": "Where were you, sailor?"}, "do": "replace", "to": "inn"}]},
        {"id": "inn", "group": "town", "label": "The long bar of the Mermaid and Anchor", "position": [640, 0]},
        {"id": "n0", "label": "Pause menu", "kind": "menu", "position": [430, 400], "transitions": [{"on": {"choice": "Resume"}, "do": "exit"}]}])";

const Transition& lastOf(const EditorDriver& editor, std::string_view id) {
    return editor.loop(id).transitions.back();
}

}  // namespace

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void openingAChoiceChangesNothingAndAWordMoreKeepsIt() {
        const EditorDriver editor(story);
        const QPoint label = editor.centreOf(editor.place("dock").transitionAt(0));
        editor.doubleClick(label);
        editor.press("Return");
        QVERIFY(!editor.document().isModified());
        editor.doubleClick(label);
        editor.press("End");
        editor.enter(" Speak");
        QVERIFY(lastOf(editor, "dock").on ==
                std::vector({Trigger{TriggerKind::Choice, "Where were you, sailor? Speak"}}));
    }

    void typingAfterDrawingAnArrowWritesItsWords() {
        const EditorDriver editor(story);
        const Game before = editor.snapshot();
        editor.drag(editor.rimOf("title"), editor.bodyOf("n0"));
        QCOMPARE(editor.find<QLineEdit>("prompt")->text(), "Pause menu");
        editor.type("died");
        QVERIFY(editor.find<QLabel>("promptRemark")->text().startsWith("signal “died”"));
        editor.press("Ctrl+A");
        editor.type("Continue");
        QVERIFY(editor.find<QLabel>("promptRemark")->text().startsWith("choice “Continue”"));
        editor.press("Return");
        QVERIFY(lastOf(editor, "title").on == std::vector({Trigger{TriggerKind::Choice, "Continue"}}));
        QCOMPARE(editor.game().loops.size(), 4U);
        editor.press("Ctrl+Z");
        QCOMPARE(editor.game(), before);
    }

    void anArrowThatFallsJustShortReachesItsLoop() {
        const EditorDriver editor(story);
        const QRectF box = editor.canvas().diagram().rectOf(editor.place("n0"));
        editor.drag(editor.rimOf("title"), editor.at({box.left() - 25, box.center().y()}));
        QCOMPARE(lastOf(editor, "title").to, "n0");
    }

    void undoAndTheVerbsWorkWhileANewArrowAsksForItsWords() {
        const EditorDriver editor(story);
        editor.drag(editor.rimOf("title"), editor.bodyOf("n0"));
        editor.press("Ctrl+Z");
        QVERIFY(!editor.document().isModified());
        editor.drag(editor.rimOf("title"), editor.bodyOf("n0"));
        editor.press("Ctrl+2");
        QCOMPARE(lastOf(editor, "title").verb, Verb::Push);
    }

    void anArrowFromAPushedMenuToTheTitleUnwinds() {
        const EditorDriver editor(story);
        editor.drag(editor.rimOf("n0"), editor.bodyOf("title"));
        QVERIFY(editor.find<QLabel>("promptRemark")->text().contains("unwind: end loops until"));
        QCOMPARE(lastOf(editor, "n0").verb, Verb::Unwind);
    }

    void aRulesNewVariablesAreCreatedFromThePromptOrFromProblems() {
        const EditorDriver editor(story);
        editor.doubleClick(editor.centreOf(editor.place("dock").transitionAt(0)));
        editor.type("Ask [not asked]");
        editor.press("Ctrl+Return");
        QVERIFY(editor.game().variables == std::vector({Variable{"asked", false}}));
        editor.press("Ctrl+Z");
        const auto* findings = editor.find<QListWidget>("findings");
        QTRY_VERIFY(findings->count() > 0 && findings->item(0)->text().contains("asked"));
        editor.press("F8");
        editor.clickButton("Create It");
        QVERIFY(editor.game().variables == std::vector({Variable{"asked", false}}));
    }

    void aLoopLeavesItsGroupOnlyWhenDraggedWellClearAndThenSaysSo() {
        const EditorDriver editor(story);
        const double edge = editor.canvas().diagram().rectOf(editor.place("town")).bottom();
        editor.drag(editor.bodyOf("dock"), editor.at({300, edge + 40}));
        QCOMPARE(editor.loop("dock").group, "town");
        const QRect view = editor.canvas().geometry();
        editor.drag(editor.bodyOf("dock"), editor.at({0, 380}));
        QCOMPARE(editor.loop("dock").group, "");
        QVERIFY(editor.notices().contains("Escape (push Pause menu)"));
        QApplication::processEvents();
        QCOMPARE(editor.canvas().geometry(), view);
        editor.clickButton("Keep It in the Group");
        QCOMPARE(editor.loop("dock").group, "town");
    }

    void groupingAcrossGroupsSaysWhatIsLost() {
        const EditorDriver editor(story);
        editor.document().select({editor.place("title"), editor.place("dock")});
        editor.press("Ctrl+G");
        QVERIFY(editor.window().statusBar()->currentMessage().contains("Escape (push Pause menu) of town"));
    }

    void theFirstGameIsDrawnAsTheManualSays() {
        const EditorDriver editor;
        editor.press("N");
        editor.enter("Title");
        editor.press("C");
        editor.enter("Level 1");
        editor.enter("Enter / score = 0; lives = 3");
        QCOMPARE(lastOf(editor, "Title").on.at(0).kind, TriggerKind::Key);
        editor.press("T S");
        editor.enter("missed [lives > 1] / lives -= 1");
        QCOMPARE(lastOf(editor, "level_1").on.at(0).kind, TriggerKind::Signal);
        editor.drag(editor.rimOf("level_1"), editor.bodyOf("level_1") + QPoint(0, 180));
        editor.enter("Paused");
        QCOMPARE(describeEffect(lastOf(editor, "level_1")), "push Paused");
        editor.doubleClick(editor.centreOf(editor.place("level_1").transitionAt(1)));
        editor.enter("Escape");
        QCOMPARE(lastOf(editor, "level_1").on.at(0).kind, TriggerKind::Key);
    }

    void problemsNameLoopsAsTheDesignerDid() {
        const EditorDriver editor(story);
        const auto* findings = editor.find<QListWidget>("findings");
        QTRY_VERIFY(findings->count() > 0);
        const QString text = findings->item(0)->text();
        QVERIFY2(text.contains("“Pause menu”") && !text.contains("n0"), qPrintable(text));
    }

    void theOutlineShowsWholeNamesAndHasTheCanvassCommands() {
        const EditorDriver editor(story);
        auto* outline = editor.find<QAbstractItemView>("loops");
        const auto rowRect = [&](int row) { return outline->visualRect(outline->model()->index(row, 0)); };
        QTRY_VERIFY(rowRect(3).height() > rowRect(2).height());
        const QPoint title = outline->viewport()->mapTo(&editor.window(), rowRect(0).center());
        QTest::mouseClick(editor.window().windowHandle(), Qt::RightButton, {}, title);
        QTRY_VERIFY(QApplication::activePopupWidget());
        QVERIFY(
            QApplication::activePopupWidget()->actions().contains(editor.find<QAction>("play-from-here")));
        editor.press("Esc");
        QVERIFY(outline->hasFocus());
        editor.press("Ctrl+G");
        editor.enter("front");
        QCOMPARE(editor.loop("title").group, "front");
    }

    void theTimelineGivesEachMoveTheSameWidth() {
        const EditorDriver editor(story);
        PlayTest& test = editor.window().playTest();
        test.open(Source("play", "step 3000\ntap Enter\nstep 2\ntap Escape\nstep 2\nchoose Resume\nstep 2\n"),
                  Debugger::OpenMode::PausedAtItsEnd);
        QTRY_VERIFY(!test.debugger()->isBusy());
        QWidget* timeline = editor.find("timeline");
        QTRY_VERIFY(timeline->isVisible());
        QTest::mouseClick(timeline, Qt::LeftButton, {}, {timeline->width() * 9 / 16, 15});
        QTRY_COMPARE(test.debugger()->run().state().stack.size(), 2U);
    }

    void helpHasTheManual() {
        const EditorDriver editor;
        editor.press("Shift+F1");
        const QWidget* viewer = editor.find("manualViewer");
        const auto* page = viewer->findChild<QTextBrowser*>();
        QVERIFY(page->toPlainText().contains("A first game"));
        viewer->findChild<QLineEdit*>()->setText("minimap");
        QCOMPARE(page->textCursor().selectedText().toLower(), "minimap");
    }
};

QTEST_MAIN(DrawingTest)
#include <QStatusBar>

#include "drawing_test.moc"
