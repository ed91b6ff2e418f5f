#include "editor/tools/edit/suggestions.hpp"

#include <QTest>

#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::string suggested(const Game& game, std::size_t from, std::size_t to) {
    const Transition arrow = suggestTransition(game, Place::loop(from), to);
    return concat(wordFor(arrow.on.at(0).kind), " ", describeRule(arrow), ": ", wordFor(arrow.verb));
}

}  // namespace

class SuggestionsTest : public QObject {
    Q_OBJECT

private slots:
    void aNewArrowIsNamedAfterItsTarget() {
        const Game game = gameOf(R"("groups": [{"id": "g"}], "loops": [
            {"id": "a", "group": "g", "script": "a.lua", "transitions": [{"on": {"signal": "cleared"}, "do": "replace", "to": "b"}]},
            {"id": "b", "group": "g"}, {"id": "n0", "label": "Town\nmap"},
            {"id": "d", "transitions": [{"on": {"choice": "Town map"}, "do": "stay"}]}])");
        QCOMPARE(suggested(game, 2, 1), "choice b: replace");
        QCOMPARE(suggested(game, 3, 2), "choice Town map 2: replace");
        QCOMPARE(suggested(game, 0, 2), "signal n0: replace");
        QCOMPARE(suggested(game, 1, 2), "signal cleared: replace");
    }

    void anArrowBackDownTheStackUnwinds() {
        const Game game = gameOf(R"("loops": [{"id": "title", "kind": "title"},
            {"id": "town", "transitions": [{"on": {"key": "P"}, "do": "push", "to": "pause"}]},
            {"id": "pause", "overlay": true, "transitions": [{"on": {"key": "O"}, "do": "replace", "to": "options"}]},
            {"id": "options", "transitions": [{"on": {"key": "K"}, "do": "push", "to": "keys"}]}, {"id": "keys"}])");
        QCOMPARE(suggestVerb(game, Place::loop(2), 0), Verb::Unwind);
        QCOMPARE(suggestVerb(game, Place::loop(4), 1), Verb::Unwind);
        QCOMPARE(suggestVerb(game, Place::loop(1), 0), Verb::Replace);
        QCOMPARE(suggestVerb(game, Place::loop(1), 2), Verb::Push);
        QCOMPARE(suggestVerb(game, Place::loop(3), 2), Verb::Replace);
        QCOMPARE(suggestVerb(game, Place::loop(2), 4), Verb::Replace);
    }

    void missingVariablesGetTheTypesOfTheirUses() {
        Game game = gameOf(
            R"("start": "a", "variables": [{"name": "who", "initial": ""}], "loops": [{"id": "a", "transitions": [
            {"if": "met and not lied or clues > 2 or room == 'hall' or rival != who or twin == seen",
             "set": ["seen = true", "gold += 1", "rich = gold > 9"], "do": "push", "to": "b", "with": ["level = 1"]}]}, {"id": "b"}])");
        declareMissingVariables(game, {Place::loop(0).transitionAt(0)});
        QVERIFY(findProblems(game, NoFiles()).empty());
        QCOMPARE(game.variables.size(), 10U);
        QCOMPARE(game.loops[1].variables.at(0).name, "level");
    }

    void aVariableMadeByHandGetsThatTypeToo() {
        Game game = gameOf(R"("loops": [{"id": "a", "transitions": [{"if": "has_key", "do": "quit"}]}])");
        addVariable(game, {});
        nameVariable(game, {}, 0, "has_key");
        QVERIFY(game.variables.at(0) == Variable({"has_key", false}));
    }
};

QTEST_APPLESS_MAIN(SuggestionsTest)
#include "suggestions_test.moc"
