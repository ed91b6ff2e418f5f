// The commands that change only how a game is drawn, in the real window.

#include <QAbstractItemView>
#include <QAction>
#include <QDockWidget>

#include "core/model/text.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view vault = R"("start": "hall", "variables": [{"name": "key", "initial": false}],
    "groups": [{"id": "cellar"}],
    "loops": [
        {"id": "hall", "position": [0, 0], "transitions": [{"on": {"signal": "down"}, "do": "replace", "to": "stairs"}]},
        {"id": "stairs", "group": "cellar", "position": [400, 0], "transitions": [
            {"on": {"signal": "on"}, "set": ["key = true"], "do": "replace", "to": "crypt"}]},
        {"id": "crypt", "group": "cellar", "position": [1000, 0], "transitions": [
            {"on": {"signal": "open"}, "if": "key", "do": "replace", "to": "vault"}]},
        {"id": "vault", "kind": "ending", "position": [1300, 0]}])";

/// Rooms without positions, in each of which the player can die.
std::string deadlyRooms() {
    std::string loops;
    for (int i = 0; i < 24; ++i) {
        loops +=
            concat(R"({"id": "room)", i,
                   R"(", "transitions": [{"on": {"signal": "died"}, "do": "replace", "to": "over"},)",
                   R"({"on": {"signal": "won"}, "do": "replace", "to": "room)", (i + 1) % 24, R"("}]},)");
    }
    return concat(R"("start": "room0", "loops": [)", loops,
                  R"({"id": "over", "label": "Game over", "kind": "game-over"}])");
}

}  // namespace

class DiagramOptionsTest : public QObject {
    Q_OBJECT

private slots:
    void aLayoutSuggestsStubsAndTheDesignerChooses() {
        const EditorDriver editor(deadlyRooms());
        QTRY_VERIFY(editor.notices().contains("Game over"));
        QVERIFY(!editor.loop("over").asStubs);
        editor.clickButton("Use Stubs and Lay Out");
        QVERIFY(editor.loop("over").asStubs);
        editor.click(editor.bodyOf("over"));
        editor.press("Shift+B");
        QVERIFY(!editor.loop("over").asStubs);
    }

    void draggingALabelSlidesIt() {
        const EditorDriver editor(vault);
        const Place arrow = editor.place("stairs").transitionAt(0);
        editor.drag(editor.centreOf(arrow), editor.at({870, 30}));
        QVERIFY(!transitionAt(editor.game(), arrow).bend);
        QVERIFY(std::abs(editor.canvas().diagram().rectOf(arrow).center().x() - 870) < 15);
        editor.press("B");
        QVERIFY(!transitionAt(editor.game(), arrow).labelAt);
    }

    void aGroupIsColouredAndItsGapClosedAndReopened() {
        const EditorDriver editor(vault);
        editor.click(editor.bodyOf("cellar"));
        editor.find<QAction>("frame-teal")->trigger();
        QCOMPARE(editor.game().groups[0].frameColour, FrameColour::Teal);
        editor.press("Shift+E");
        QVERIFY(editor.loop("vault").position->x - editor.loop("hall").position->x < 900);
        editor.press("E");
        const Diagram& diagram = editor.canvas().diagram();
        for (const char* id : {"hall", "vault"})
            QVERIFY(!diagram.rectOf(editor.place("cellar")).intersects(diagram.rectOf(editor.place(id))));
    }

    void aLoopHighlightsWhatLeadsInAndAVariableWhereItIsUsed() {
        const EditorDriver editor(vault);
        const Emphasis& emphasis = editor.canvas().emphasis();
        const std::set<Place> setsKey{editor.place("stairs").transitionAt(0)};
        editor.click(editor.bodyOf("crypt"));
        QVERIFY(emphasis.incoming == setsKey);

        auto* variables = editor.find<QAbstractItemView>("variables");
        for (QWidget* around = variables; around; around = around->parentWidget()) {
            if (qobject_cast<QDockWidget*>(around)) around->raise();
        }
        QTest::mouseClick(variables->viewport(), Qt::LeftButton, {}, {20, 8});
        QVERIFY(emphasis.writers == setsKey);
        QVERIFY(emphasis.readers == std::set{editor.place("crypt").transitionAt(0)});
        editor.click(editor.bodyOf("hall"));
        QVERIFY(emphasis.writers.empty());
    }
};

QTEST_MAIN(DiagramOptionsTest)
#include "diagram_options_test.moc"
