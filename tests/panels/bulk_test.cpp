#include "editor/tools/edit/bulk.hpp"

#include <QDialog>
#include <QSignalSpy>

#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "editor/panels/bulk_dialogs.hpp"
#include "editor/panels/outline.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "tests/panels/panel_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

QDialog& dialogOf(const QWidget& window) {
    QDialog& dialog = *window.findChild<QDialog*>();
    activate(dialog);
    return dialog;
}

}  // namespace

class BulkTest : public QObject {
    Q_OBJECT

private slots:
    void expandsPatterns() {
        const auto names = [](std::string_view pattern) { return join(expandPattern(pattern), "|"); };
        QCOMPARE(names("Stage {1..3}"), "Stage 1|Stage 2|Stage 3");
        QCOMPARE(names("{1..2}-{1..2}"), "1-1|1-2|2-1|2-2");
        QCOMPARE(names("{10..08}"), "10|09|08");
        QCOMPARE(names("{Forest, Cave} {a..b}!"), "Forest a!|Forest b!|Cave a!|Cave b!");
        QCOMPARE(names("Boss"), "Boss");
        for (const char* bad : {"", "{1..3", "{}", "{1..}", "{a..Z}", "{-1..2}", "{0..2147483647}",
                                "{1..999}{1..999}", "{,a}"}) {
            QVERIFY_THROWS_EXCEPTION(EditError, expandPattern(bad));
        }
    }

    void knowsWhoListensForAResult() {
        Game game = twoStages();
        QVERIFY(resultsHeard(game, paused.transitionAt(0)) == Texts{"leave"});
        QVERIFY(resultsHeard(game, stages.transitionAt(2)).empty());
        game.loops.update(title.index, [](Loop& loop) { loop.script = "title.lua"; });
        QVERIFY(resultsHeard(game, stages.transitionAt(2)) == Texts{"*"});
    }

    void findsOnlyWholeNames() {
        const Game game = gameOf(R"("loops": [{"id": "a", "text": "key {keys}", "transitions": [
            {"if": "keys > 0 and name == 'key'", "do": "quit"}, {"do": "restart", "with": ["key = 1"]}]}])");
        QVERIFY(usesOfVariable(game, "key") == std::vector{Place::loop(0).transitionAt(1)});
    }

    void addsAChainInOneStep() {
        PanelFixture<OutlinePanel> s({castle});
        askForChain(s.document, {200, 0}, &s.panel);
        const QDialog& dialog = dialogOf(s.panel);
        type("{1..8}-{1..4");
        QVERIFY(!shown(dialog, "confirm")->isEnabled());
        QCOMPARE(reasonsIn(dialog), "A `{` lacks its `}`.");
        type("}");
        QCOMPARE(shown<QLabel>(dialog, "preview")->text(), "1-1 → 1-2 → … → 8-4");
        fill(dialog, "trigger", "goal");
        fill(dialog, "group", "All worlds");
        press(Qt::Key_Return);

        QCOMPARE(s.steps(), 1);
        QCOMPARE(s.document.selection().size(), 32U);
        QCOMPARE(s.transition(castle, 0).to, "stage_1_1");
        const Loop& last = s.game().loops[35];
        QVERIFY(last.label == "8-4" && last.group == "all_worlds" && last.transitions.empty());
        QVERIFY(s.transition(Place::loop(34), 0) ==
                Transition({.on = {{TriggerKind::Signal, "goal"}}, .to = last.id}));
        QVERIFY(!anyError(findProblems(s.game(), NoFiles())));
        for (std::size_t i = 0; i < s.game().loops.size(); ++i) {
            const Point here = *s.game().loops[i].position;
            if (i < 4) QVERIFY(here == twoStages().loops[i].position);
            for (std::size_t j = 0; j < i; ++j) {
                const Point there = *s.game().loops[j].position;
                QVERIFY(std::abs(here.x - there.x) >= 60 || std::abs(here.y - there.y) >= 40);
            }
        }
    }

    void aChainFromAMenuIsOneOfItsChoicesAndComesIntoView() {
        PanelFixture<OutlinePanel> s({paused});
        const QSignalSpy reveals(&s.document, &Document::revealRequested);
        askForChain(s.document, {}, &s.panel);
        fill(dialogOf(s.panel), "group", "bonus");
        click(dialogOf(s.panel), "confirm");
        QVERIFY(s.game().loops[paused.index].transitions.back() ==
                Transition({.on = {{TriggerKind::Choice, "Stage 1"}}, .to = "stage_1"}));
        QCOMPARE(s.transition(Place::loop(4), 0).on.front().text, "next");
        QVERIFY(reveals.first().first().value<Place>() == Place::group(1));
    }

    void aChainStartsAnEmptyGame() {
        PanelFixture<OutlinePanel> s;
        s.document.reset({}, {});
        askForChain(s.document, {}, &s.panel);
        click(dialogOf(s.panel), "confirm");
        QCOMPARE(s.game().start, "stage_1");
        QVERIFY(s.game().groups.empty());
    }

    void givesEachLoopACopy() {
        PanelFixture<OutlinePanel> s({title, castle});
        askForSharedTransition(s.document, &s.panel);
        const QDialog& dialog = dialogOf(s.panel);
        QCOMPARE(shown<QComboBox>(dialog, "sharing")->count(), 1);
        QVERIFY(!shown(dialog, "confirm")->isEnabled());
        fill(dialog, "target", "paused");
        fill(dialog, "trigger", "");
        click(dialog, "confirm");
        QCOMPARE(s.steps(), 0);
        fill(dialog, "trigger", "bored");
        click(dialog, "confirm");
        const Transition expected{.on = {{TriggerKind::Signal, "bored"}}, .to = "paused"};
        QVERIFY(s.transition(title, 1) == expected && s.transition(castle, 0) == expected);
        QCOMPARE(s.steps(), 1);
    }

    void givesANewGroupTheTransition() {
        PanelFixture<OutlinePanel> s({meadow, castle});
        askForSharedTransition(s.document, &s.panel);
        const QDialog& dialog = dialogOf(s.panel);
        choose(dialog, "sharing", "one arrow");
        choose(dialog, "verb", "quit");
        click(dialog, "confirm");
        const Group& group = s.game().groups[1];
        QVERIFY(group.group == "stages" && s.loop(meadow).group == group.id &&
                s.loop(castle).group == group.id);
        QCOMPARE(group.transitions.at(0).verb, Verb::Quit);
        QCOMPARE(s.steps(), 1);
    }
};

QTEST_MAIN(BulkTest)
#include "bulk_test.moc"
