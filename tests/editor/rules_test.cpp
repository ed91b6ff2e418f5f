// Rules, questions and fixes, in the real window.

#include <QAbstractItemView>
#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTextEdit>
#include <QUndoStack>

#include "core/model/text.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/findings/live_check.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30'000)

namespace {

constexpr std::string_view quest =
    R"("start": "town", "variables": [{"name": "sword", "initial": false}], "loops": [
    {"id": "town", "position": [0, 0], "transitions": [{"on": {"choice": "Buy"}, "set": ["sword = true"], "do": "stay"},
        {"on": {"choice": "Shrine"}, "do": "replace", "to": "shrine"}, {"on": {"choice": "Go"}, "do": "replace", "to": "boss"}]},
    {"id": "shrine", "position": [0, 200], "transitions": [{"on": {"choice": "Back"}, "do": "replace", "to": "town"}]},
    {"id": "boss", "position": [300, 0], "transitions": [{"on": {"choice": "Fight"}, "do": "replace", "to": "end"}]},
    {"id": "end", "kind": "ending", "position": [600, 0]}])";

/// Only a second launch, and then luck, lead to the vault.
constexpr std::string_view laterLaunch = R"json({"format": "loopgraph", "version": 2, "start": "hall",
    "variables": [{"name": "met", "initial": false, "saved": true}, {"name": "fresh", "initial": true}],
    "rules": [{"id": "sealed", "never": "at(vault)"}], "loops": [
    {"id": "hall", "kind": "title", "position": [0, 0], "transitions": [
        {"on": {"key": "M"}, "set": ["met = true", "fresh = false"], "do": "quit"},
        {"on": {"key": "V"}, "if": "met and fresh", "chance": 0.001, "do": "replace", "to": "vault"}]},
    {"id": "vault", "kind": "ending", "position": [300, 0]}]})json";

class Designer : public EditorDriver {
public:
    using EditorDriver::EditorDriver;

    LiveCheck& check() const { return *document().findChild<LiveCheck*>(); }
    QListWidget& problems() const { return *find<QListWidget>("findings"); }
    [[nodiscard]] bool waitForCheck() const {
        return QTest::qWaitFor([&] { return !check().isBusy(); }, 30'000);
    }

    template <class Widget = QWidget>
    QList<Widget*> shown(const QString& name) const {
        QList<Widget*> widgets = window().findChildren<Widget*>(name);
        widgets.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
        return widgets;
    }
    QString text(const QString& name) const {
        return shown<QLabel>(name).empty() ? "" : shown<QLabel>(name).front()->text();
    }
    void clickOn(const QString& name) const { QTest::mouseClick(shown(name).at(0), Qt::LeftButton); }

    /// What the marks beside the rules say.
    QString marks() const {
        QStringList words;
        for (const QWidget* mark : shown("ruleMark")) words << mark->toolTip();
        words.removeAll("");
        return words.join(", ");
    }

    QString fixes() const {
        QStringList titles;
        for (const QPushButton* button : shown<QPushButton>("applyFix")) titles << button->text();
        return titles.join(", ");
    }

    /// Chooses the first problem whose tool tip has that code.
    void choose(const QString& code) const {
        for (int row = 0; row < problems().count(); ++row) {
            if (problems().item(row)->toolTip().contains('[' + code + ']'))
                return problems().setCurrentRow(row);
        }
        QFAIL(qPrintable("There is no " + code));
    }

    /// To the list of completions while that is open, as the window system would.
    void typeInField(const QString& keys) const {
        for (const QChar key : keys) {
            QWidget* target = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                : QApplication::focusWidget();
            key == '\n' ? QTest::keyClick(target, Qt::Key_Return) : QTest::keyClick(target, key.toLatin1());
        }
    }

    void openText(std::string_view file) const {
        writeFile(path("other.loops.json"), QByteArray(file.data(), std::ssize(file)));
        QVERIFY(window().files().open(path("other.loops.json")));
    }

    std::string top() const {
        const Debugger* debugger = window().playTest().debugger();
        return debugger && debugger->run().isRunning() ? std::string(debugger->run().stackIds().back()) : "";
    }
};

std::string gameFile(std::string_view fields) {
    return concat(R"({"format": "loopgraph", "version": 2, )", fields, "}");
}

}  // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void aRuleIsTypedWithCompletionBrokenMendedDeletedAndBroughtBack() {
        const Designer editor(quest);
        editor.press("Shift+F8");
        editor.find("new rule")->setFocus();
        editor.typeInField("at(bo\n and not swo\n\n");
        QCOMPARE(editor.game().rules.size(), 1U);
        QCOMPARE(editor.game().rules[0].never, "at(boss) and not sword");
        EVENTUALLY(editor.marks() == "It does not hold");
        QCOMPARE(editor.find("rulesDock")->windowTitle(), "Rules (1 broken)");
        editor.clickOn("Show the Play");
        QCOMPARE(editor.canvas().emphasis().path, std::vector{editor.place("town").transitionAt(2)});

        editor.document().edit("Guard", [](Game& game) {
            game.loops.update(0, [](Loop& town) { town.transitions[2].guard = "sword"; });
        });
        QVERIFY(editor.canvas().emphasis().path.empty());
        EVENTUALLY(editor.marks() == "It holds");
        QCOMPARE(editor.text("outcome"), "");

        editor.shown("rule").at(0)->setFocus(Qt::TabFocusReason);
        editor.typeInField("at(end)\n");
        EVENTUALLY(editor.text("outcome").contains("`at(end)`"));
        editor.clickOn("Delete the rule");
        QVERIFY(editor.game().rules.empty() && editor.marks().isEmpty());
        editor.press("Ctrl+Z");
        EVENTUALLY(editor.marks() == "It does not hold");
    }

    void aFaultyRuleIsNotTakenAndItsTextStays() {
        const Designer editor(quest);
        editor.press("Shift+F8");
        editor.find("new rule")->setFocus();
        editor.typeInField("at(bosss) \n");
        QVERIFY(editor.game().rules.empty());
        QVERIFY(editor.text("reason").contains("Did you mean `boss`?"));
        QCOMPARE(editor.find<QTextEdit>("new rule")->toPlainText(), "at(bosss) ");
    }

    void aQuestionIsAnsweredShownPlayedAndKept() {
        const Designer editor(quest);
        editor.press("Shift+F8");
        editor.typeInField("at(boss) and sword\n");
        EVENTUALLY(editor.text("answer") == "Yes, by a route of 2 transitions.");
        QCOMPARE(editor.canvas().emphasis().path.back(), editor.place("town").transitionAt(2));
        editor.clickOn("Keep as a Rule");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_P);
        QCOMPARE(editor.game().rules.at(0).possible, "at(boss) and sword");
        EVENTUALLY(editor.marks() == "It holds");
        editor.clickOn("Play the Route");
        EVENTUALLY(editor.top() == "boss");

        editor.press("Shift+F5 Shift+F8");
        editor.typeInField("at(boss) and at(town)\n");
        EVENTUALLY(editor.text("answer").startsWith("No."));
        QVERIFY(editor.canvas().emphasis().path.empty() && editor.shown("Play the Route").empty());
    }

    void anEditCancelsAQuestionAndAnErrorComesFirst() {
        const Designer editor(quest);
        editor.press("Shift+F8");
        editor.typeInField("at(end)\n");
        editor.document().edit("Break", [](Game& game) { game.start = "nowhere"; });
        QVERIFY(editor.waitForCheck());
        QCOMPARE(editor.text("answer"), "The game has changed. Ask again.");
        editor.clickOn("Ask");
        EVENTUALLY(editor.text("answer").contains("errors"));
    }

    void aLoopMustStayReachable() {
        const Designer editor(quest);
        for (int time = 0; time < 2; ++time) {
            editor.click(editor.bodyOf("shrine"));
            QContextMenuEvent request(QContextMenuEvent::Keyboard, {}, {});
            QApplication::sendEvent(&editor.canvas(), &request);
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QTest::mouseClick(menu, Qt::LeftButton, {},
                              menu->actionGeometry(editor.find<QAction>("stay-reachable")).center());
        }
        QCOMPARE(editor.game().rules.size(), 1U);
        QCOMPARE(editor.game().rules[0].staysPossible, "at(shrine)");
        EVENTUALLY(editor.text("outcome").contains("`Go`"));
        editor.press("F8");
        QCOMPARE(editor.document().selection(), Selection{editor.place("town").transitionAt(2)});
        editor.clickButton("Edit the Rule");
        QCOMPARE(QApplication::focusWidget()->objectName(), "rule");
    }

    void playsWithLuckAndALaterLaunchAreShown() {
        const Designer editor;
        editor.openText(laterLaunch);
        editor.press("Shift+F8");
        EVENTUALLY(!editor.shown("Watch the Play").empty());
        editor.clickOn("Watch the Play");
        EVENTUALLY(editor.top() == "vault");
        editor.press("Shift+F5");
        editor.click(editor.bodyOf("vault"));
        editor.press("Ctrl+F5");
        EVENTUALLY(editor.top() == "vault");
        QCOMPARE(editor.notices(), "");
    }

    void aFixIsOneStepThatCuresTheGame_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("titles");
        QTest::addColumn<QString>("loops");
        QTest::newRow("leak") << "stack-overflow"
                              << "Make It an Unwind"
                              << R"(
            {"id": "a", "kind": "title", "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "b"}]},
            {"id": "b", "home": true, "transitions": [{"on": {"key": "P"}, "do": "push", "to": "paused"}]},
            {"id": "paused", "kind": "menu", "transitions": [{"on": {"key": "P"}, "do": "exit"}, {"on": {"key": "T"}, "do": "replace", "to": "a"}]})";
        QTest::newRow("soft-lock") << "soft-lock"
                                   << "Make It Need `key`"
                                   << R"(
            {"id": "a", "transitions": [{"on": {"key": "K"}, "set": ["key = true"], "do": "stay"},
                                        {"on": {"key": "D"}, "if": "key or not key", "do": "replace", "to": "b"}]},
            {"id": "b", "home": true, "transitions": [{"on": {"key": "O"}, "if": "key", "do": "replace", "to": "end"}]}, {"id": "end", "kind": "ending"})";
        QTest::newRow("new game") << "unwinnable-start"
                                  << "Make It Reset the Variables"
                                  << R"(
            {"id": "a", "kind": "title", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "b"}]},
            {"id": "b", "transitions": [{"on": {"key": "O"}, "if": "not key", "set": ["key = true"], "do": "replace", "to": "end"},
                                        {"on": {"key": "Q"}, "do": "replace", "to": "a"}]},
            {"id": "end", "kind": "ending", "transitions": [{"on": {"key": "T"}, "do": "replace", "to": "a"}]})";
        QTest::newRow("result") << "dead-transition"
                                << "Change `wno` to `won`, Change `won` to `wno`"
                                << R"(
            {"id": "a", "transitions": [{"on": {"key": "F"}, "do": "push", "to": "b"}, {"on": {"resume": "wno"}, "do": "restart"}]},
            {"id": "b", "transitions": [{"on": {"key": "W"}, "do": "exit", "result": "won"}]})";
        QTest::newRow("shadowed") << "dead-transition"
                                  << "Move It First"
                                  << R"(
            {"id": "a", "transitions": [{"on": {"key": "*"}, "do": "stay"}, {"on": {"key": "B"}, "do": "replace", "to": "b"}]},
            {"id": "b", "kind": "ending"})";
        QTest::newRow("menu") << "dead-end"
                              << "Let Escape Close It"
                              << R"(
            {"id": "a", "transitions": [{"on": {"key": "M"}, "do": "push", "to": "b"}]}, {"id": "b", "kind": "menu"})";
        QTest::newRow("target") << "unknown-loop"
                                << "Change `cvae` to `cave`"
                                << R"(
            {"id": "a", "transitions": [{"on": {"key": "M"}, "do": "replace", "to": "cvae"}]}, {"id": "cave", "kind": "ending"})";
        QTest::newRow("key") << "unknown-key"
                             << "Change `Entre` to `Enter`"
                             << R"(
            {"id": "a", "transitions": [{"on": {"key": "Entre"}, "do": "restart"}]})";
    }

    void aFixIsOneStepThatCuresTheGame() {
        QFETCH(QString, code);
        QFETCH(QString, titles);
        QFETCH(QString, loops);
        const Designer editor(
            concat(R"("start": "a", "variables": [{"name": "key", "initial": false}], "loops": [)",
                   loops.toStdString(), "]"));
        const Game before = editor.snapshot();
        QVERIFY(editor.waitForCheck());
        editor.choose(code);
        QTRY_COMPARE_WITH_TIMEOUT(editor.fixes(), titles, 30'000);
        editor.clickOn("applyFix");
        QVERIFY(editor.fixes().isEmpty() && editor.waitForCheck());
        QCOMPARE(editor.problems().count(), 0);
        editor.press("Ctrl+Z");
        QVERIFY(editor.game() == before);
    }

    void aMisspeltSignalOpensItsLineAndIsFixedOnEitherSide() {
        const Designer editor;
        writeFile(editor.path("a.lua"), "function update()\r\n  signal('claered') -- 'claered'\r\nend\r\n");
        editor.openText(gameFile(R"("start": "a", "loops": [{"id": "a", "script": "a.lua",
            "transitions": [{"on": {"signal": "cleared"}, "do": "replace", "to": "b"}]}, {"id": "b", "kind": "ending"}])"));
        QVERIFY(editor.waitForCheck());
        editor.press("F8");
        const auto* pane = editor.window().findChild<ScriptPane*>();
        QVERIFY(pane->isVisible() && pane->path() == "a.lua" && pane->line() == 2);
        EVENTUALLY(!editor.fixes().isEmpty());
        editor.clickButton("Change `cleared` to `claered` in the Graph");
        QVERIFY(editor.waitForCheck() && editor.problems().count() == 0);
        editor.press("Ctrl+Z");
        QVERIFY(editor.waitForCheck());
        editor.press("F8");
        EVENTUALLY(!editor.fixes().isEmpty());
        editor.clickButton("Change `claered` to `cleared` in the Script");
        QCOMPARE(*editor.document().scripts().bytesOf("a.lua"),
                 "function update()\r\n  signal('cleared') -- 'claered'\r\nend\r\n");
        EVENTUALLY(editor.problems().count() == 0);
        editor.press("Ctrl+Z");
        EVENTUALLY(editor.problems().count() == 1);
    }

    void findingsWithOneCauseUnfoldAndABrokenScriptStillStarts() {
        const Designer editor;
        writeFile(editor.path("a.lua"), "\n\nx = = 1\n");
        editor.openText(gameFile(R"("start": "t", "loops": [
            {"id": "t", "kind": "title", "transitions": [{"on": {"key": "A"}, "do": "replace", "to": "a"}]},
            {"id": "a", "script": "a.lua", "transitions": [{"on": {"signal": "x"}, "do": "replace", "to": "b"}]},
            {"id": "b", "script": "a.lua", "transitions": [{"on": {"signal": "x"}, "do": "replace", "to": "c"}]},
            {"id": "c", "script": "a.lua", "kind": "ending"}])"));
        QVERIFY(editor.waitForCheck());
        QListWidget& problems = editor.problems();
        QVERIFY(problems.count() == 1 && problems.item(0)->text().contains("2 more"));
        QTest::mouseClick(problems.viewport(), Qt::LeftButton, {}, {6, 8});
        QCOMPARE(problems.count(), 3);
        QCOMPARE(editor.window().findChild<ScriptPane*>()->line(), 3);
        editor.press("F8 F8");
        QCOMPARE(editor.document().selection(), Selection{editor.place("c")});
        QTest::keyClick(&problems, Qt::Key_Left);
        QCOMPARE(problems.count(), 1);
        editor.press("F5");
        EVENTUALLY(editor.top() == "t");
    }

    void aSearchThatStoppedShortGoesOn() {
        const Designer editor(
            R"("start": "a", "variables": [{"name": "n", "initial": 0}, {"name": "m", "initial": 0}], "loops": [
            {"id": "a", "kind": "title", "transitions": [{"on": {"key": "A"}, "set": ["n += 1"], "do": "stay"},
                {"on": {"key": "B"}, "set": ["m += n"], "do": "stay"}, {"on": {"key": "C"}, "if": "n * n == m - 99999", "do": "restart"}]}])");
        editor.check().searchFor(0);
        EVENTUALLY(editor.check().result().report.ranOutOfTime);
        editor.clickButton("Search Longer");
        EVENTUALLY(editor.text("checkSummary").contains("every play: 1."));
    }
};

QTEST_MAIN(RulesTest)
#include "rules_test.moc"
