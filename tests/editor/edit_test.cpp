#include "editor/tools/edit/edit.hpp"

#include <QTest>

#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/relations.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

Game sample() {
    return gameOf(R"("start": "a", "actions": {"jump": ["Space"], "pause": ["P"]},
        "variables": [{"name": "lives", "initial": 3}, {"name": "who", "initial": ""}],
        "groups": [{"id": "g", "transitions": [{"on": {"action": "pause"}, "do": "push", "to": "b", "with": ["left = lives"]}]}],
        "loops": [
            {"id": "a", "group": "g", "text": "{lives} lives", "transitions": [
                {"on": {"signal": "hit"}, "if": "lives>0 and who != 'lives'", "set": ["lives -= 1"], "say": "{lives}", "do": "stay"}]},
            {"id": "b", "kind": "menu", "variables": [{"name": "left", "initial": 0}], "transitions": [{"on": {"choice": "Go"}, "do": "exit"}]}])");
}

}  // namespace

class EditTest : public QObject {
    Q_OBJECT

private slots:
    void everyReferenceFollowsARename() {
        Game game = sample();
        renameOwner(game, Place::loop(0), "first");
        renameOwner(game, Place::loop(1), "second");
        renameOwner(game, Place::group(0), "frame");
        renameAction(game, "pause", "halt");
        renameVariable(game, "lives", "hearts");
        renameVariable(game, "left", "rest");
        QVERIFY(findProblems(game, NoFiles()).empty());
        QCOMPARE(describeRule(game.loops[0].transitions[0]),
                 "hit [hearts>0 and who != 'lives'] / hearts -= 1");
        QCOMPARE(game.loops[0].text, "{hearts} lives");
        QCOMPARE(game.loops[0].transitions[0].say, "{hearts}");
        QCOMPARE(game.groups[0].transitions[0].with.front(), "rest = hearts");
    }

    void aTakenOrBadNameIsRefused() {
        Game game = sample();
        QVERIFY_THROWS_EXCEPTION(EditError, renameOwner(game, Place::loop(0), "G"));
        QVERIFY_THROWS_EXCEPTION(EditError, renameOwner(game, Place::loop(0), "two words"));
        QVERIFY_THROWS_EXCEPTION(EditError, renameAction(game, "pause", "JUMP"));
        QVERIFY_THROWS_EXCEPTION(EditError, renameVariable(game, "lives", "Left"));
        QVERIFY_THROWS_EXCEPTION(EditError, renameVariable(game, "lives", "not"));
        QCOMPARE(game, sample());
        QVERIFY_THROWS_EXCEPTION(EditError, renameVariable(game, "lives", std::string(999, 'x')));
    }

    void anIdFollowsItsLabelUnlessItWasChosenApart() {
        Game game = caseGame("mario");
        nameOwner(game, Place::loop(0), "Écran titre");
        nameOwner(game, Place::loop(1), "1-1 Meadow");
        QCOMPARE(game.start, "ecran_titre");
        QCOMPARE(game.loops[1].id, "world_1_1");
        QCOMPARE(game.loops[1].label, "1-1 Meadow");
    }

    void freeIdsContinueTheirSeries() {
        FreeIds ids(caseGame("mario"));
        QCOMPARE(ids.take("world_1_1"), "world_1_5");
        QCOMPARE(ids.take("TITLE"), "TITLE_2");
        QCOMPARE(ids.take(std::string(64, 'x')).size(), 64U);
        QVERIFY(ids.take(std::string(64, 'x')).ends_with("x2"));
    }

    void groupsCannotNestInThemselvesOrPastTheLimit() {
        Game game = sample();
        QVERIFY_THROWS_EXCEPTION(EditError, moveIntoGroup(game, {Place::group(0)}, 0));
        for (std::size_t depth = 2; depth <= limits::groupDepth; ++depth) makeGroup(game, {Place::loop(0)});
        QVERIFY_THROWS_EXCEPTION(EditError, makeGroup(game, {Place::loop(0)}));
    }

    void anEditSharesWhatItDoesNotChange() {
        const Game before = caseGame("mario");
        Game after = before;
        erase(after, {Place::loop(1)});
        QVERIFY(&after.loops[0] != &before.loops[0]);
        QCOMPARE(&after.loops[1], &before.loops[2]);
        QCOMPARE(counterpart(before, Place::loop(2), after), Place::loop(1));
        QCOMPARE(counterpart(before, Place::loop(1), after), std::nullopt);
    }

    void onlyTheDrawingLeavesAGameAlike() {
        Game game = sample();
        game.loops.update(0, [](Loop& loop) { loop.position = {5, 5}; });
        addNote(game, {"remark"});
        QVERIFY(playAlike(game, sample()));
        game.loops.update(0, [](Loop& loop) { loop.home = true; });
        QVERIFY(!playAlike(game, sample()));
    }
};

QTEST_APPLESS_MAIN(EditTest)
#include "edit_test.moc"
