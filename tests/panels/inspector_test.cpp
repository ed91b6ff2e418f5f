#include "editor/panels/inspector.hpp"

#include <random>

#include <QAbstractButton>
#include <QScrollBar>
#include <QShortcut>
#include <QTimer>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "tests/panels/panel_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class InspectorTest : public QObject {
    Q_OBJECT

private slots:
    void editsTheGamesSettings() {
        PanelFixture<Inspector> s;
        for (const auto& [field, text] : {std::pair{"title", "Two stages"},
                                          {"start", "castle"},
                                          {"width", "320"},
                                          {"height", "200"},
                                          {"rate", "60"},
                                          {"id", "two"},
                                          {"max depth", "4"}}) {
            fill(s.panel, field, text);
        }
        choose(s.panel, "mode", "synced");
        Game expected = twoStages();
        expected.title = "Two stages";
        expected.start = "castle";
        expected.screen = {320, 200};
        expected.timing = {TimingMode::Synced, 60};
        expected.id = "two";
        expected.maxDepth = 4;
        QCOMPARE(writeGame(s.game()), writeGame(expected));
        QCOMPARE(s.steps(), 8);
    }

    void editsEveryFieldOfALoop() {
        PanelFixture<Inspector> s({paused});
        for (const char* section : {"Code", "Timing", "Allow", "Canvas"}) click(s.panel, section);
        for (const auto& [field, text] : {std::pair{"label", "Pause"},
                                          {"text", "Rest"},
                                          {"script", "a.lua"},
                                          {"body", "Body"},
                                          {"params", R"({"a": 1})"},
                                          {"rate", "30"},
                                          {"x", "-10,5"},
                                          {"y", "20"}}) {
            fill(s.panel, field, text);
        }
        choose(s.panel, "kind", "other");
        choose(s.panel, "group", "stages");
        choose(s.panel, "mode", "event");
        for (const char* flag : {"start", "overlay", "home", "dead-end"}) click(s.panel, flag);
        click(s.panel, "Add a variable");
        type("shown");
        press(Qt::Key_Return);
        choose(s.panel, "type", "true or false");
        choose(s.panel, "initial", "true");
        click(s.panel, "scripted");
        const Game expected =
            gameOf(R"("loops": [{"id": "paused", "label": "Pause", "text": "Rest", "kind": "other",
            "group": "stages", "script": "a.lua", "body": "Body", "params": {"a": 1}, "position": [-10.5, 20],
            "timing": {"mode": "event", "rate": 30}, "overlay": true, "home": true, "allow": ["dead-end"],
            "variables": [{"name": "shown", "initial": true, "scripted": true}],
            "transitions": [{"on": {"choice": "Resume"}, "do": "exit"}]}])");
        QVERIFY(s.loop(paused) == expected.loops[0]);
        QCOMPARE(s.game().start, "paused");
    }

    void editsEveryFieldOfATransition() {
        PanelFixture<Inspector> s({meadow.transitionAt(0)});
        s.document.edit("Bend", [](Game& game) {
            updateTransition(game, meadow.transitionAt(0), [](Transition& t) { t.bend = Point{5, 5}; });
        });
        s.panel.editTrigger();
        type("won");
        click(s.panel, "Add a trigger");
        QVERIFY(allShown(s.panel, "then").isEmpty() && allShown(s.panel, "result").isEmpty());
        choose(s.panel, "verb", "push");
        click(s.panel, "Look and sound");
        click(s.panel, "Reset the bend");
        for (const auto& [field, text] : {std::pair{"condition", "lives > 0"},
                                          {"say", "Bye"},
                                          {"target", "title"},
                                          {"first values", "lives = 1"},
                                          {"then", "leave"},
                                          {"label", "Won"},
                                          {"fade", "0.25"},
                                          {"assignments", "coins = 1"}}) {
            fill(s.panel, field, text);
        }
        press(Qt::Key_Return);
        type("lives += 1");
        const Game expected =
            gameOf(R"("loops": [{"id": "a", "transitions": [{"on": [{"signal": "won"}, {"key": "Space"}],
            "if": "lives > 0", "set": ["coins = 1", "lives += 1"], "say": "Bye", "do": "push", "to": "title",
            "with": ["lives = 1"], "then": "leave", "label": "Won", "fade": 0.25}]}])");
        QVERIFY(s.transition(meadow, 0) == expected.loops[0].transitions[0]);
        QCOMPARE(reasonsIn(s.panel), "");
    }

    void editsGroupsAndNotesAndDropsUnknownFields() {
        PanelFixture<Inspector> s({stages});
        click(s.panel, "collapsed");
        QVERIFY(s.game().groups[0].collapsed);
        s.document.select({Place::note(0)});
        fill(s.panel, "text", "Easy");
        QCOMPARE(s.game().notes[0].text, "Easy");
        s.document.select({castle});
        QCOMPARE(shown<QLabel>(s.panel, "heading")->text(), "<b>x</b> & \"y\"");
        QCOMPARE(shown<QLabel>(s.panel, "heading")->textFormat(), Qt::PlainText);
        click(s.panel, "Remove the field");
        QVERIFY(s.loop(castle).unknown.empty());
    }

    void expandingAGroupMovesWhatIsInItsWay() {
        PanelFixture<Inspector> s({stages});
        click(s.panel, "collapsed");
        s.document.edit("Move", [](Game& game) { shift(game, {title}, {130, 0}); });
        click(s.panel, "collapsed");
        QVERIFY(!s.game().groups[0].collapsed);
        QVERIFY(s.loop(title).position->x < 130);
    }

    void editsManyAtOnce() {
        PanelFixture<Inspector> s({title, meadow});
        QCOMPARE(shown<QComboBox>(s.panel, "kind")->currentIndex(), -1);
        QCOMPARE(shown<QTextEdit>(s.panel, "text")->placeholderText(), "Mixed");
        fill(s.panel, "text", "Same");
        QVERIFY(s.loop(title).text == "Same" && s.loop(meadow).text == "Same");
        QCOMPARE(s.steps(), 1);
        s.undo();
        QVERIFY(s.game() == twoStages());
        QCOMPARE(textIn(s.panel, "text"), "");
    }

    void keepsTheCursorWhileTypingAndFollowsUndo() {
        PanelFixture<Inspector> s({meadow});
        QShortcut undo(QKeySequence::Undo, &s.panel, [&] { s.undo(); });
        fill(s.panel, "label", "ad");
        press(Qt::Key_Left);
        type("bc");
        QCOMPARE(s.loop(meadow).label, "abcd");
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(s.loop(meadow).label, "");
        QCOMPARE(textIn(s.panel, "label"), "");
    }

    void aNameLandsWhereItWasTyped() {
        PanelFixture<Inspector> s({meadow});
        fill(s.panel, "id", "field");
        QCOMPARE(s.loop(meadow).id, "meadow");
        s.document.select({castle});
        QCOMPARE(s.loop(meadow).id, "field");
        QCOMPARE(s.transition(title, 0).to, "field");
        QCOMPARE(textIn(s.panel, "id"), "castle");

        std::string saved;
        QShortcut save(QKeySequence::Save, &s.panel, [&] { saved = s.loop(castle).id; });
        fill(s.panel, "id", "fort");
        press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(saved, "fort");
    }

    void aNameForALoopThatGoesLandsNowhere() {
        PanelFixture<Inspector> s({meadow});
        fill(s.panel, "id", "field");
        s.document.edit("Delete",
                        [](Game& game, Selection& selection) { erase(game, std::exchange(selection, {})); });
        press(Qt::Key_Return);
        QCOMPARE(s.steps(), 1);
    }

    void refuses_data() {
        QTest::addColumn<bool>("ofTransition");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reason");
        QTest::newRow("a taken id") << false << "id"
                                    << "Castle"
                                    << "is taken by loop castle";
        QTest::newRow("a rate past the limit") << false << "rate"
                                               << "2000"
                                               << "from 1 to 1000";
        QTest::newRow("params that are no object") << false << "params"
                                                   << "[1]"
                                                   << "object";
        QTest::newRow("an empty signal") << true << "trigger"
                                         << ""
                                         << "cannot be empty";
        QTest::newRow("a fade that is no number") << true << "fade"
                                                  << "inf"
                                                  << "0 or more";
    }

    void refuses() {
        QFETCH(bool, ofTransition);
        QFETCH(QString, field);
        QFETCH(QString, text);
        QFETCH(QString, reason);
        PanelFixture<Inspector> s({ofTransition ? meadow.transitionAt(0) : meadow});
        for (const QString& section :
             ofTransition ? QStringList{"Look and sound"} : QStringList{"Code", "Timing"})
            click(s.panel, section);
        fill(s.panel, field, text);
        press(Qt::Key_Tab);
        QVERIFY2(reasonsIn(s.panel).contains(reason), qPrintable(reasonsIn(s.panel)));
        QCOMPARE(textIn(s.panel, field), text);
        QVERIFY(s.game() == twoStages());
        QCOMPARE(s.steps(), 0);
        shown(s.panel, field)->setFocus();
        press(Qt::Key_Escape);
        QCOMPARE(reasonsIn(s.panel), "");
    }

    void marksMistakes_data() {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("part");
        QTest::addColumn<QString>("reason");
        QTest::newRow("a name") << "condition"
                                << "1 < livs"
                                << "livs"
                                << "Did you mean `lives`?";
        QTest::newRow("a type") << "assignments"
                                << "coins = 1 + true"
                                << "+"
                                << "takes a number";
        QTest::newRow("a placeholder") << "say"
                                       << "Got {coin}"
                                       << "coin"
                                       << "shows as written";
        QTest::newRow("a target") << "target"
                                  << "stages"
                                  << "stages"
                                  << "is a group";
        QTest::newRow("a result") << "result"
                                  << "leaf"
                                  << "leaf"
                                  << "Nothing listens for `leaf`";
    }

    void marksMistakes() {
        QFETCH(QString, field);
        QFETCH(QString, text);
        QFETCH(QString, part);
        QFETCH(QString, reason);
        PanelFixture<Inspector> s({paused.transitionAt(0)});
        if (field == "target") choose(s.panel, "verb", "replace");
        fill(s.panel, field, text);
        QVERIFY2(reasonsIn(s.panel).contains(reason), qPrintable(reasonsIn(s.panel)));
        QCOMPARE(shown<QTextEdit>(s.panel, field)->extraSelections().value(0).cursor.selectedText(), part);
    }

    void completes() {
        PanelFixture<Inspector> s({paused.transitionAt(0)});
        fill(s.panel, "condition", "0 < li");
        QCOMPARE(rowsOf(s.panel, "completions"), QStringList{"lives"});
        press(Qt::Key_Tab);
        QCOMPARE(s.transition(paused, 0).guard, "0 < lives");
        fill(s.panel, "say", "Got {c");
        press(Qt::Key_Return);
        type("!");
        QCOMPARE(s.transition(paused, 0).say, "Got {coins}!");
        fill(s.panel, "result", "l");
        clickRow(s.panel, "completions", 0);
        QCOMPARE(s.transition(paused, 0).result, "leave");
        QCOMPARE(reasonsIn(s.panel), "");

        choose(s.panel, "trigger kind", "signal");
        fill(s.panel, "trigger", "die");
        QVERIFY(rowsOf(s.panel, "completions").contains("died"));
        press(Qt::Key_Return);
        QCOMPARE(s.transition(paused, 0).on[0].text, "die");
    }

    void aShortcutWorksWhileCompletionsAreShown() {
        PanelFixture<Inspector> s({paused.transitionAt(0)});
        bool isSaved = false;
        QShortcut save(QKeySequence::Save, &s.panel, [&] { isSaved = true; });
        fill(s.panel, "condition", "0 < li");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(s.panel.windowHandle(), Qt::Key_S, Qt::ControlModifier);
        QVERIFY(isSaved);
    }

    void createsAnUnknownVariableWithItsType() {
        PanelFixture<Inspector> s({paused.transitionAt(0)});
        fill(s.panel, "condition", "not rested");
        QCOMPARE(shown<QAbstractButton>(s.panel, "fix")->text(), "Create it, as true or false");
        click(s.panel, "fix");
        QVERIFY(s.game().variables.back() == Variable({"rested", false}));
        QCOMPARE(reasonsIn(s.panel), "");
    }

    void showsAndTakesTheTargetsName() {
        PanelFixture<Inspector> s({meadow.transitionAt(0)});
        QCOMPARE(textIn(s.panel, "target"), "<b>x</b> & \"y\"");
        s.document.edit("Label", [](Game& game) {
            game.loops.update(paused.index, [](Loop& loop) { loop.label = "A rest"; });
        });
        fill(s.panel, "target", "a rest");
        QCOMPARE(s.transition(meadow, 0).to, "paused");
    }

    void advisesUnwindFromAPushedLoopToTheTitle() {
        PanelFixture<Inspector> s({meadow.transitionAt(0)});
        QVERIFY(allShown(s.panel, "Use unwind").isEmpty());
        fill(s.panel, "target", "title");
        click(s.panel, "Use unwind");
        QCOMPARE(s.transition(meadow, 0).verb, Verb::Unwind);
    }

    void listsWhatLeadsToALoop() {
        PanelFixture<Inspector> s({meadow});
        QCOMPARE(rowsOf(s.panel, "incoming transitions", Qt::AccessibleDescriptionRole),
                 QStringList({"Enter push", "Resume exit"}));
        clickRow(s.panel, "incoming transitions", 1);
        QVERIFY(s.document.selection() == Selection{paused.transitionAt(0)});
    }

    void capturesKeys() {
        PanelFixture<Inspector> s({title.transitionAt(0)});
        bool played = false;
        QShortcut play(Qt::Key_F5, &s.panel, [&] { played = true; });
        s.panel.editTrigger();
        for (const auto& [key, name] : {std::pair{Qt::Key_F5, "F5"},
                                        {Qt::Key_Tab, "Tab"},
                                        {Qt::Key_Escape, "Escape"},
                                        {Qt::Key_Space, "Space"}}) {
            press(Qt::Key_Space);
            press(key);
            QCOMPARE(s.transition(title, 0).on[0].text, name);
        }
        QVERIFY(!played);
        click(s.panel, "trigger");
        QTest::mouseClick(shown(s.panel, "trigger"), Qt::RightButton);
        QCOMPARE(s.transition(title, 0).on[0].text, "MouseRight");
        press(Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(s.transition(title, 0).on[0].text, "*");
    }

    void listsAndReordersTransitions() {
        PanelFixture<Inspector> s({meadow});
        QCOMPARE(rowsOf(s.panel, "inherited transitions", Qt::AccessibleDescriptionRole),
                 QStringList({"push paused stages", "restart hidden", "exit stages"}));
        auto* list = shown<QAbstractItemView>(s.panel, "transitions");
        QTest::mousePress(list->viewport(), Qt::LeftButton, {}, middleOf(*list, 0));
        QTest::mouseMove(list->viewport(), middleOf(*list, 2) + QPoint(0, 8));
        QTest::mouseRelease(list->viewport(), Qt::LeftButton, {}, middleOf(*list, 2) + QPoint(0, 8));
        QCOMPARE(rowsOf(s.panel, "transitions"), QStringList({"died", "after 9 s", "flag"}));
        press(Qt::Key_Up, Qt::AltModifier);
        press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(rowsOf(s.panel, "transitions"), QStringList({"died", "flag", "flag", "after 9 s"}));
        press(Qt::Key_Delete);
        QCOMPARE(rowsOf(s.panel, "transitions"), QStringList({"died", "flag", "after 9 s"}));
        QCOMPARE(s.steps(), 4);

        clickRow(s.panel, "transitions", 1);
        QVERIFY(s.document.selection() == Selection{meadow.transitionAt(1)});
        click(s.panel, "Raise its priority");
        click(s.panel, "Back to its owner");
        QCOMPARE(rowsOf(s.panel, "transitions").first(), "flag");
        click(s.panel, "Add a transition");
        type("secret");
        QCOMPARE(s.transition(meadow, 3).on[0].text, "secret");
    }

    void aWheelOverAChoiceScrollsThePanel() {
        PanelFixture<Inspector> s({meadow});
        s.panel.resize(290, 200);
        QTRY_VERIFY(s.panel.verticalScrollBar()->maximum() > 0);
        const QPoint at = shown(s.panel, "kind")->mapTo(&s.panel, QPoint(9, 9));
        QWheelEvent wheel(at, s.panel.mapToGlobal(at), {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QSpontaneKeyEvent::setSpontaneous(&wheel);
        qApp->notify(shown(s.panel, "kind"), &wheel);
        QCOMPARE(s.steps(), 0);
        QVERIFY(s.panel.verticalScrollBar()->value() > 0);
        QVERIFY(s.panel.widget()->width() <= s.panel.viewport()->width());
    }

    void catchesUpWhenShownAgain() {
        PanelFixture<Inspector> s({paused});
        s.panel.hide();
        s.document.edit("Delete", [](Game& game) { erase(game, {castle}); });
        s.document.select({title});
        s.panel.show();
        QCOMPARE(textIn(s.panel, "id"), "title");
    }

    void noUseMakesTheFileUnreadable() {
        PanelFixture<Inspector> s;
        std::mt19937 random(7);
        const auto pick = [&](const auto& list) { return list[random() % std::size(list)]; };
        const QStringList texts{"",     " ", "-1", "1e999", "99999999999", "lives",
                                "a b ", "{", "{}", "0.5",   "*",           "x = 'a"};
        QTimer closesDialogs;
        closesDialogs.callOnTimeout([] {
            if (QWidget* dialog = QApplication::activeModalWidget()) dialog->close();
        });
        closesDialogs.start(10);
        for (int i = 0; i < 400; ++i) {
            activate(s.panel);
            QList<QWidget*> fields = allShown(s.panel, {});
            fields.removeIf([](const QWidget* widget) {
                return widget->accessibleName().isEmpty() || widget->focusPolicy() == Qt::NoFocus;
            });
            QWidget* field = pick(fields);
            field->setFocus(Qt::TabFocusReason);
            if (qobject_cast<QTextEdit*>(field)) {
                press(Qt::Key_Backspace);
                type(pick(texts));
            } else {
                press(qobject_cast<QAbstractButton*>(field) ? Qt::Key_Space
                                                            : pick(std::array{Qt::Key_Down, Qt::Key_Up}));
            }
            const auto any = [&] {
                return pick(std::array{Place{}, title, castle, stages, Place::note(0),
                                       meadow.transitionAt(random() % 3), stages.transitionAt(1)});
            };
            if (i % 8 == 0) s.document.select({any(), i % 24 == 0 ? any() : Place{}});
            if (i % 13 == 0) s.undo();
            QVERIFY(readGame(Source("game", writeGame(s.game()))) == s.game());
        }
        QVERIFY(s.steps() > 30);
    }
};

QTEST_MAIN(InspectorTest)
#include "inspector_test.moc"
