#include <QAction>

#include "editor/panels/command_palette.hpp"
#include "editor/panels/declarations_panel.hpp"
#include "editor/panels/outline.hpp"
#include "tests/panels/panel_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

const QString oddLabel = "<b>x</b> & \"y\"";

QList<int> selectedRows(const QWidget& root, const QString& name) {
    QList<int> rows;
    for (const QModelIndex& index : shown<QAbstractItemView>(root, name)->selectionModel()->selectedRows())
        rows << index.row();
    std::ranges::sort(rows);
    return rows;
}

}  // namespace

class ListsTest : public QObject {
    Q_OBJECT

private slots:
    void theOutlineKeepsInStep() {
        PanelFixture<OutlinePanel> s({meadow, paused});
        QCOMPARE(rowsOf(s.panel, "loops"), QStringList({"title", "stages", "meadow", oddLabel, "paused"}));
        QCOMPARE(selectedRows(s.panel, "loops"), QList({2, 4}));
        Place revealed;
        connect(&s.document, &Document::revealRequested, [&](const Place& place) { revealed = place; });
        clickRow(s.panel, "loops", 3);
        QVERIFY(revealed == castle);
        clickRow(s.panel, "loops", 0, Qt::ControlModifier);
        QVERIFY(s.document.selection() == Selection({title, castle}));
        press(Qt::Key_Delete);
        QCOMPARE(rowsOf(s.panel, "loops"), QStringList({"stages", "meadow", "paused"}));
        s.undo();
        QCOMPARE(selectedRows(s.panel, "loops"), QList({0, 3}));
    }

    void theOutlineFoldsAndOpensForTheSelection() {
        PanelFixture<OutlinePanel> s;
        clickRow(s.panel, "loops", 1);
        press(Qt::Key_Left);
        QCOMPARE(rowsOf(s.panel, "loops"), QStringList({"title", "stages", "paused"}));
        s.document.select({castle});
        QCOMPARE(selectedRows(s.panel, "loops"), QList({3}));
    }

    void theOutlineSearches() {
        PanelFixture<OutlinePanel> s;
        const auto search = [&](const QString& text) {
            s.panel.focusSearch();
            press(Qt::Key_Escape);
            type(text);
            return rowsOf(s.panel, "loops");
        };
        QCOMPARE(search("resume"), QStringList({"paused"}));
        QCOMPARE(search("LIVES:"), QStringList({"stages", "meadow"}));
        QCOMPARE(search("nowhere"), QStringList());
        QCOMPARE(search("castle"), QStringList({"stages", oddLabel}));
        press(Qt::Key_Return);
        QVERIFY(s.document.selection() == Selection{castle});
    }

    void theOutlineRenames() {
        PanelFixture<OutlinePanel> s;
        clickRow(s.panel, "loops", 2);
        QTest::failOnWarning("edit: editing failed");
        press(Qt::Key_F2);
        press(Qt::Key_F2);
        type("field");
        press(Qt::Key_Return);
        QTRY_COMPARE(s.transition(title, 0).to, "field");
        QCOMPARE(rowsOf(s.panel, "loops")[2], "field");
    }

    void aVariableIsRenamedEverywhereAndLeadsToItsUses() {
        PanelFixture<DeclarationsPanel> s;
        QCOMPARE(rowsOf(s.panel, "variables"), QStringList({"coins = 0", "lives = 3"}));
        clickRow(s.panel, "variables", 1);
        fill(s.panel, "name", "Coins");
        press(Qt::Key_Return);
        QVERIFY(reasonsIn(s.panel).contains("already"));
        fill(s.panel, "name", "hearts");
        press(Qt::Key_Return);
        QCOMPARE(s.transition(stages, 1).guard, "hearts > 1");
        QCOMPARE(s.loop(meadow).text, "Lives: {hearts}");
        QCOMPARE(s.steps(), 1);
        QCOMPARE(rowsOf(s.panel, "uses of the variable"), QStringList({"stages", "meadow"}));
        clickRow(s.panel, "uses of the variable", 0);
        QVERIFY(s.document.selection() == Selection{stages.transitionAt(1)});
    }

    void aVariableIsAddedEditedAndRemoved() {
        PanelFixture<DeclarationsPanel> s;
        click(s.panel, "Add variable");
        type("best");
        fill(s.panel, "initial", "-5");
        fill(s.panel, "min", "0");
        QCOMPARE(reasonsIn(s.panel), "This lies outside the range.");
        click(s.panel, "saved");
        QVERIFY(s.game().variables.at(1) ==
                Variable({.name = "best", .initial = std::int64_t{-5}, .min = 0, .saved = true}));
        click(s.panel, "scripted");
        QVERIFY(rowsOf(s.panel, "variables", Qt::AccessibleDescriptionRole).contains("scripted, saved"));
        click(s.panel, "Remove the variable");
        QVERIFY(s.game() == twoStages());
    }

    void aNewVariableMayShareTheNameOfALoops() {
        PanelFixture<DeclarationsPanel> s;
        click(s.panel, "Add variable");
        type("lives");
        press(Qt::Key_Return);
        QCOMPARE(rowsOf(s.panel, "variables"), QStringList({"coins = 0", "lives = 0", "lives = 3"}));
    }

    void anActionIsAddedRenamedAndRemoved() {
        PanelFixture<DeclarationsPanel> s;
        click(s.panel, "Add action");
        type("zoom");
        click(s.panel, "key");
        press(Qt::Key_Z);
        QVERIFY(s.game().actions.at(1) == Action({"zoom", {"Z"}}));
        clickRow(s.panel, "actions", 0);
        fill(s.panel, "name", "zzz");
        press(Qt::Key_Return);
        QCOMPARE(s.transition(stages, 0).on[0].text, "zzz");
        QCOMPARE(selectedRows(s.panel, "actions"), QList({1}));
        QCOMPARE(rowsOf(s.panel, "uses of the action"), QStringList{"stages"});
        click(s.panel, "Remove the key");
        QVERIFY(s.game().actions.at(1).keys == std::vector<std::string>{"P"});
        click(s.panel, "Remove the action");
        QCOMPARE(rowsOf(s.panel, "actions"), QStringList{"zoom"});
    }

    void thePaletteRunsActionsAndGoesToLoops() {
        PanelFixture<OutlinePanel> s;
        QAction layOut("&Lay Out All");
        QAction save("Save && Close");
        QAction disabled("Lay Out Selection");
        disabled.setEnabled(false);
        save.setShortcut(Qt::CTRL | Qt::Key_S);
        int runs = 0;
        connect(&layOut, &QAction::triggered, [&] { ++runs; });
        const auto open = [&](const QString& text) {
            showCommandPalette(s.document, {&save, &layOut, &disabled}, &s.panel);
            type(text);
            return allShown(s.panel, "matches").isEmpty() ? QStringList() : rowsOf(s.panel, "matches");
        };
        QCOMPARE(open("lo"), QStringList({"Save & Close", "Lay Out All"}));
        QCOMPARE(rowsOf(s.panel, "matches", Qt::AccessibleDescriptionRole).first(), "Ctrl+S");
        press(Qt::Key_Down);
        press(Qt::Key_Return);
        QTRY_COMPARE(runs, 1);
        QCOMPARE(open("mdw"), QStringList{"meadow"});
        press(Qt::Key_Return);
        QVERIFY(s.document.selection() == Selection{meadow});
        QCOMPARE(open("qqq"), QStringList());
        press(Qt::Key_Return);
        press(Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
    }
};

QTEST_MAIN(ListsTest)
#include "lists_test.moc"
