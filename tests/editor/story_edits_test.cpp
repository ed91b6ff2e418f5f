#include <QTest>

#include "core/check/check.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "core/model/look.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/clip.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/mentions.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/edit/rule_text.hpp"
#include "editor/tools/edit/standard_menus.hpp"
#include "editor/tools/edit/suggestions.hpp"
#include "editor/tools/geometry/node_shape.hpp"
#include "editor/tools/geometry/node_tree.hpp"
#include "editor/tools/layout/layout.hpp"
#include "tests/support/games.hpp"
#include "tests/support/generated_games.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

using Names = std::vector<std::string>;

Game version2Game(std::string_view fields) {
    return readGame(Source("game", concat(R"({"format": "loopgraph", "version": 2, )", fields, "}")));
}

/// It names `lamp` in each place that can.
Game house() {
    return version2Game(R"json("start": "title", "status": "{lamp}",
        "variables": [{"name": "lamp", "initial": false}, {"name": "best", "initial": 0, "saved": true}],
        "rules": [{"id": "lit", "possible": "lamp and at(hall) and not at( rooms )"}],
        "groups": [{"id": "rooms", "checkpoint": true, "image": "a.png", "status": "{lamp: {lamp}|dark}",
                    "theme": {"accent": "#112233", "corners": 0}}],
        "loops": [
            {"id": "title", "kind": "title", "variables": [{"name": "lives", "initial": 3}],
             "transitions": [{"on": {"choice": "Go"}, "do": "push", "to": "hall"}]},
            {"id": "hall", "group": "rooms", "image": "", "theme": {"corners": 4},
             "lines": [{"if": "lamp", "who": "{lamp: Smith|A voice}", "text": "{lamp}"}],
             "transitions": [{"on": {"choice": "{lamp: Douse|Light}"}, "do": "push", "to": "map"},
                             {"on": {"choice": "Look"}, "do": "stay", "lines": [{"if": "not lamp", "text": "Dark."}]}]},
            {"id": "attic", "group": "rooms"},
            {"id": "map", "variables": [{"name": "page", "initial": 0}]}])json");
}

/// Each transition as `rule > effect`.
std::string waysOf(const Game& game, std::string_view id) {
    Names ways;
    for (const Transition& way : game.loops[LoopIndex(game).find(id).value()].transitions)
        ways.push_back(concat(describeRule(way), " > ", describeEffect(way)));
    return join(ways, " | ");
}

std::set<std::string> findingsOf(const Game& game) {
    std::set<std::string> found;
    for (const CheckFinding& finding : check(game, NoFiles(), {.seconds = 60}).findings) {
        const std::string where = finding.place.hasOwner() ? ownerAt(game, finding.place).id : "game";
        found.insert(concat(wordFor(finding.code), " at ", where));
    }
    return found;
}

int overlapsIn(const Game& game) {
    const geometry::NodeTree nodes(game);
    int count = 0;
    for (const auto& a : nodes.loops()) {
        for (const auto& b : nodes.loops())
            count += a != b && a->isShown() && b->isShown() && a->rect.overlaps(b->rect);
        for (const geometry::DiagramNode* frame : nodes.frames())
            count += a->isShown() && !a->liesIn(*frame) && a->rect.overlaps(frame->rect);
    }
    return count;
}

}  // namespace

class StoryEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aVariableIsFoundAndRenamedEverywhere() {
        Game game = house();
        const Place hall = Place::loop(1);
        QVERIFY(usesOfVariable(game, "lamp") ==
                (std::vector{Place{}, Place::group(0), hall, hall.transitionAt(0), hall.transitionAt(1),
                             Place::rule(0)}));
        const QString before = QString::fromStdString(writeGame(game));
        renameVariable(game, "lamp", "fire");
        QCOMPARE(std::exchange(game.variables[0].formerly, {}), Names{"lamp"});
        QCOMPARE(QString::fromStdString(writeGame(game)), QString(before).replace("lamp", "fire"));

        const std::string play = "choose {lamp: Douse|Light} the lamp";
        QCOMPARE(rewritten(play, mentionsInPlayFile(play, {NameKind::Variable, "lamp", "fire"})),
                 "choose {fire: Douse|Light} the lamp");
    }

    void onlyWhatASaveCanHoldKeepsItsOldName() {
        Game game = house();
        for (const std::string name : {"best", "lives", "page"}) renameVariable(game, name, name + "2");
        for (const std::size_t loop : {0, 1, 3})
            renameOwner(game, Place::loop(loop), game.loops[loop].id + "2");
        QCOMPARE(game.variables[1].formerly, Names{"best"});
        QCOMPARE(game.loops[0].variables[0].formerly, Names{"lives"});
        QCOMPARE(game.loops[3].variables[0].formerly, Names());
        QCOMPARE(game.loops[0].formerly, Names{"title"});
        QCOMPARE(game.loops[1].formerly, Names{"hall"});
        QCOMPARE(game.loops[3].formerly, Names());

        game.groups.update(0, [](Group& rooms) { rooms.checkpoint = false; });
        renameVariable(game, "lamp", "fire");
        QCOMPARE(game.variables[0].formerly, Names());
    }

    void rulesFollowRenamingAndUngrouping() {
        Game game = house();
        renameOwner(game, Place::loop(1), "lobby");
        renameOwner(game, Place::group(0), "at_home");
        QCOMPARE(game.rules[0].expression(), "lamp and at(lobby) and not at( at_home )");
        ungroup(game, {Place::group(0)});
        QCOMPARE(game.rules[0].expression(), "lamp and at(lobby) and not (at( lobby) or at(attic) )");
        erase(game, {Place::rule(0)});
        QVERIFY(game.rules.empty());
    }

    void ungroupingKeepsTheLookAndTheCheckpoints() {
        const Game before = house();
        Game game = before;
        ungroup(game, {Place::group(0)});
        for (const std::size_t loop : {1, 2}) {
            QVERIFY(lookOf(game, GroupTree(game), game.loops[loop]) ==
                    lookOf(before, GroupTree(before), before.loops[loop]));
            QVERIFY(game.loops[loop].checkpoint);
        }
    }

    void aCopyBringsItsVariablesButNotItsFormerNames() {
        Game game = house();
        game.loops.update(2, [](Loop& attic) {
            attic.formerly = {"loft"};
            attic.lines = {{.text = "Best: {best}"}};
        });
        const Game clip = copy(game, {Place::loop(2)});
        QCOMPARE(clip.variables.size(), 1U);
        QCOMPARE(game.loops[paste(game, clip, {}).begin()->index].formerly, Names());
        erase(game, {Place::loop(2)});
        QCOMPARE(game.loops[paste(game, clip, {}).begin()->index].formerly, Names{"loft"});
    }

    void theConditionsOfLinesGiveMissingVariables() {
        for (const Place& place : {Place::loop(1), Place::loop(1).transitionAt(1)}) {
            Game game = house();
            game.variables.clear();
            declareMissingVariables(game, {place});
            QVERIFY(game.variables == (std::vector<Variable>{{"lamp", false}}));
        }
    }

    void aRuleHoldsChanceResetAndErase() {
        Game game = house();
        const Place look = Place::loop(1).transitionAt(1);
        const auto type = [&](std::string_view text) {
            const Transition parsed = parseRule(game, look, text);
            updateTransition(game, look, [&](Transition& transition) { transition = parsed; });
            return ruleText(game, look);
        };
        QCOMPARE(type("Look [12.5 %] [lamp] / erase; best = 1; reset"),
                 "Look [lamp] [12.5%] / reset; best = 1; erase");
        QCOMPARE(transitionAt(game, look).set, Names{"best = 1"});
        QCOMPARE(type("Look [30%]"), "Look [30%]");
        QVERIFY(transitionAt(game, look).chance == 30 && !transitionAt(game, look).guard);
        QCOMPARE(type("Look / reset"), "Look / reset");
        QVERIFY(transitionAt(game, look).reset && !transitionAt(game, look).chance);
        QVERIFY_THROWS_EXCEPTION(EditError, type("Look [100%]"));
        QCOMPARE(transitionAt(game, look).lines.size(), 1U);
    }

    void aChanceOrALoadHidesNothing() {
        const Game game = version2Game(R"("loops": [{"id": "a", "transitions": [
            {"on": {"choice": "Go"}, "chance": 50, "do": "quit"}, {"on": {"choice": "Go"}, "do": "load"},
            {"on": {"choice": "Go"}, "do": "exit"}, {"on": {"choice": "Go"}, "do": "stay"}]}])");
        QVERIFY(hiddenByPriority(game, Place::loop(0)) == Selection{Place::loop(0).transitionAt(3)});
    }

    void continueAndOptionsFitAnArcadeGame() {
        Game game = gameOf(
            R"("start": "logo", "variables": [{"name": "hard", "initial": false}, {"name": "gold", "initial": 0}],
            "groups": [{"id": "stages", "transitions": [{"on": {"key": "P"}, "do": "push", "to": "paused"}]}],
            "loops": [
                {"id": "logo", "kind": "title", "transitions": [{"on": {"after": 2}, "do": "replace", "to": "front"}]},
                {"id": "front", "kind": "title", "transitions": [
                    {"on": {"key": "C"}, "do": "push", "to": "credits"}, {"on": {"key": "Enter"}, "do": "push", "to": "one"},
                    {"on": {"key": "H"}, "set": ["hard = true"], "do": "stay"}, {"on": {"key": "Escape"}, "do": "quit"}]},
                {"id": "credits", "transitions": [{"on": {"key": "*"}, "do": "exit"}]},
                {"id": "one", "group": "stages", "transitions": [{"on": {"signal": "won"}, "do": "replace", "to": "two"}]},
                {"id": "two", "group": "stages", "transitions": [{"on": {"signal": "died"}, "do": "replace", "to": "game_over"}]},
                {"id": "paused", "transitions": [{"on": {"key": "P"}, "do": "exit"}]},
                {"id": "game_over", "transitions": [{"on": {"after": 3}, "do": "exit"}]}])");
        addContinue(game);
        addOptions(game);
        QCOMPARE(waysOf(game, "front"),
                 "Continue > load | C > push credits | New Game, Enter / reset > push one | H / hard = true "
                 "> stay | "
                 "Options > push options | Escape > quit");
        QCOMPARE(waysOf(game, "game_over"), "Retry > load | Give Up > exit");
        QCOMPARE(waysOf(game, "paused"), "Resume, P > exit | Options > push options");
        QVERIFY(game.groups[0].checkpoint);
        QVERIFY(std::ranges::none_of(game.loops, &Loop::checkpoint));
        QVERIFY(game.variables[0].saved && !game.variables[1].saved);
        QVERIFY_THROWS_EXCEPTION(EditError, addContinue(game));
        QVERIFY_THROWS_EXCEPTION(EditError, addOptions(game));
    }

    void continueIsErasedOnTheWayOutOfAnEnding() {
        Game game = gameOf(R"("start": "front",
            "groups": [{"id": "ends", "transitions": [{"on": {"key": "Q"}, "do": "quit"}]}],
            "loops": [
                {"id": "front", "kind": "title", "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "map"}]},
                {"id": "map", "transitions": [{"on": {"key": "F"}, "do": "push", "to": "battle"},
                    {"on": {"key": "W"}, "do": "replace", "to": "crowned"}]},
                {"id": "battle", "transitions": [{"on": {"key": "W"}, "do": "replace", "to": "spoils"}]},
                {"id": "spoils", "kind": "ending", "transitions": [{"on": {"key": "Enter"}, "do": "exit"}]},
                {"id": "crowned", "kind": "ending", "group": "ends", "transitions": [
                    {"on": {"key": "Enter"}, "do": "exit"}, {"on": {"key": "T"}, "do": "unwind", "to": "front"},
                    {"on": {"key": "R"}, "do": "replace", "to": "map"}, {"on": {"key": "S"}, "do": "stay"}]}])");
        addContinue(game);
        std::vector<std::string> erasing;
        forEachTransition(game, [&](const Place& place, const Transition& way) {
            if (way.erase) erasing.push_back(concat(ownerAt(game, place).id, " ", way.on[0].text));
        });
        std::ranges::sort(erasing);
        QCOMPARE(join(erasing, ", "), "crowned Enter, crowned T, ends Q");
    }

    void addingContinueAgainCoversNewEndingsAndGameOvers() {
        Game game = gameOf(R"("start": "a", "loops": [{"id": "won", "kind": "ending"},
            {"id": "a", "transitions": [{"on": {"choice": "Win"}, "do": "replace", "to": "won"}]}])");
        addContinue(game);
        QCOMPARE(waysOf(game, "won"), "Back to Title / erase > unwind title");
        QCOMPARE(join(findingsOf(game), ", "), "");
        const std::string title = waysOf(game, "title");

        addLoop(game, {{.id = "game_over"}});
        const Place ending = addLoop(game, {{.id = "the_end"}});
        addTransition(game, ending, {.on = {{TriggerKind::Choice, "Bye"}}, .to = "title"});
        addContinue(game);
        QCOMPARE(waysOf(game, "game_over"), "Retry > load | Give Up > unwind title");
        QCOMPARE(waysOf(game, "the_end"), "Bye / erase > replace title");
        QCOMPARE(waysOf(game, "title"), title);
        QVERIFY_THROWS_EXCEPTION(EditError, addContinue(game));
    }

    void aNewStageTakesACheckpointIfAllTheOthersDo() {
        Game game = house();
        const auto addedTakesOne = [&](const std::string& id) {
            Game tried = game;
            const std::size_t loop = addLoop(tried, {{.id = id}}).index;
            applyNewLoopDefaults(tried, loop);
            return tried.loops[loop].checkpoint;
        };
        QVERIFY(!addedTakesOne("cellar"));
        game.loops.update(3, [](Loop& map) { map.checkpoint = true; });
        QVERIFY(addedTakesOne("cellar"));
        QVERIFY(!addedTakesOne("the_end"));
    }

    void aLowerCaseWordInASceneIsAChoice() {
        const Game game = version2Game(R"("loops": [
            {"id": "talk", "lines": [{"text": "Well?"}]},
            {"id": "door", "transitions": [{"on": {"choice": "Knock"}, "do": "stay"}]},
            {"id": "level", "transitions": [{"on": {"choice": "door"}, "do": "replace", "to": "door"}]}])");
        QCOMPARE(suggestKind(game, Place::loop(0), "leave"), TriggerKind::Choice);
        QCOMPARE(suggestKind(game, Place::loop(1), "leave"), TriggerKind::Choice);
        QCOMPARE(suggestKind(game, Place::loop(1), "time_up"), TriggerKind::Signal);
        QCOMPARE(suggestKind(game, Place::loop(2), "died"), TriggerKind::Signal);
    }

    void aLinearStoryboardIsNoTallColumn() {
        Game game{.storyboard = true};
        for (std::size_t scenes = 1; scenes <= 12; ++scenes) {
            const std::string id = concat("scene_", scenes);
            addLoop(game, {{.id = id}});
            if (scenes == 1) continue;
            addTransition(game, Place::loop(scenes - 2),
                          {.on = {{TriggerKind::Choice, "Climb the stairs"}}, .to = id});
            const geometry::NodeTree nodes(layOut(game));
            geometry::Rect bounds;
            for (const auto& node : nodes.loops()) bounds |= node->rect;
            QVERIFY2(scenes == 2 || bounds.width() > bounds.height(), id.c_str());
        }
    }

    void aGameWithoutATitleOrAStageGetsOne() {
        Game game = gameOf(
            R"("start": "a", "loops": [{"id": "a", "transitions": [{"on": {"choice": "Wait"}, "do": "restart"}]}])");
        addContinue(game);
        QCOMPARE(waysOf(game, game.start), "Continue > load | New Game / reset > replace a | Quit > quit");
        QCOMPARE(join(findingsOf(game), ", "), "");

        Game empty;
        addOptions(empty);
        addContinue(empty);
        QCOMPARE(waysOf(empty, empty.start),
                 "Continue > load | New Game / reset > replace first_stage | Options > push options | Quit > "
                 "quit");
        QCOMPARE(join(findingsOf(empty), ", "), "");
    }

    void theStandardMenusAddNoFindings() {
        for (const std::string& file : filesIn("tests/cases/games", gameFileSuffix)) {
            Game game = loadGame(file);
            const std::set<std::string> before = findingsOf(game);
            if (!before.empty() || game.loops.size() > 20) continue;
            addContinue(game);
            addOptions(game);
            // The cloak can be lost for good on purpose, and Continue then rightly gets a warning.
            const bool canBeSpoilt = file.ends_with("cloak.loops.json");
            QCOMPARE(concat(file, ": ", join(findingsOf(game), ", ")),
                     concat(file, ": ", canBeSpoilt ? "unwinnable-start at title" : ""));
        }
    }

    void theStoryboardShowsWhatOptionsOffer() {
        Game game;
        const Place options = addOptions(game);
        const geometry::NodeShape shape = geometry::shapeOf(game.loops[options.index], true);
        QCOMPARE(join(shape.panel.value().words.lines, " "), "music, sound, full-screen");
    }

    void aStoryboardHasRoomForItsBoxes() {
        std::vector<Game> games{caseGame("mario"), caseGame("pokemon"), caseGame("supertux")};
        for (unsigned seed = 0; seed < 12; ++seed) games.push_back(tangledGame(seed));
        for (const Game& game : games) {
            const Game plain = layOut(game);
            Game board = plain;
            board.storyboard = true;
            QCOMPARE(overlapsIn(withRoomMade(plain, board)), 0);
            QCOMPARE(overlapsIn(layOut(board)), 0);
        }
    }
};

QTEST_APPLESS_MAIN(StoryEditsTest)
#include "story_edits_test.moc"
