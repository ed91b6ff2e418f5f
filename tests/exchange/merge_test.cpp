#include "editor/tools/merge/merge.hpp"

#include <functional>

#include "core/format/game_fields.hpp"
#include "tests/check/random_game.hpp"
#include "tests/cli/call.hpp"
#include "tests/exchange/outline.hpp"
#include "tests/exchange/version2_fields.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

using GameEdit = std::function<void(Game&)>;

/// Edits of which no two touch the same field, so that any two sets of them must merge cleanly.
std::vector<GameEdit> independentEdits(const Game& base, Dice& dice) {
    std::vector<GameEdit> edits{[](Game& game) { game.title = "New"; },
                                [](Game& game) { game.timing.rate = 77; },
                                [](Game& game) { game.timing.mode = TimingMode::Free; }};
    for (std::size_t i = 0; i < base.loops.size(); ++i) {
        const auto editLoop = [&](const std::function<void(Loop&)>& change) {
            edits.emplace_back([=](Game& game) { game.loops.update(i, change); });
        };
        editLoop([](Loop& loop) { loop.text = "New"; });
        editLoop([](Loop& loop) { loop.theme.font = "new.ttf"; });
        editLoop([](Loop& loop) { loop.theme.prompts = false; });
        editLoop([](Loop& loop) { loop.position = Point{7, 8}; });
        for (const Transition& old : base.loops[i].transitions) {
            const auto editTransition = [&](const auto& change) {
                editLoop([=](Loop& loop) {
                    change(loop.transitions,
                           std::ranges::find(loop.transitions, old.label, &Transition::label));
                });
            };
            if (dice.percent(20)) {
                editTransition([](auto& list, auto it) { list.erase(it); });
            } else {
                editTransition([](auto&, auto it) { it->say = "New"; });
                editTransition([](auto&, auto it) { it->fade = 9; });
                const Transition added{.on = {{TriggerKind::Signal, old.label}}, .verb = Verb::Quit};
                editTransition([=](auto& list, auto it) { list.insert(it + 1, added); });
            }
        }
    }
    return edits;
}

/// Each transition has its own label, for edits to find it by, and its own trigger.
Game labelledGame(Dice& dice) {
    Game game = withVersion2Fields(randomGame(dice), dice);
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        game.loops.update(i, [count = 0](Loop& loop) mutable {
            for (Transition& transition : loop.transitions) {
                transition.label = concat("t", ++count);
                transition.on.push_back({TriggerKind::Choice, transition.label});
            }
        });
    }
    return game;
}

/// Merges games given by their fields, and gives the result's outline and then the conflicts.
std::string merged(std::string_view base, std::string_view ours, std::string_view theirs) {
    const MergeResult result = mergeGames(gameOf(base), gameOf(ours), gameOf(theirs));
    return concat(outlineOf(result.game), result.conflicts.empty() ? "" : "\n", join(result.conflicts, "\n"));
}

std::string loops(std::string_view json) {
    return concat(R"("start": "a", "loops": [)", json, "]");
}

/// One loop, with a `quit` on each of these keys.
std::string quitsOn(std::string_view keys) {
    std::vector<std::string> transitions;
    for (const char key : keys) {
        const std::string name = jsonString({&key, 1});
        transitions.push_back(concat(R"({"on": {"key": )", name, R"(}, "do": "quit", "say": )", name, "}"));
    }
    return loops(concat(R"({"id": "a", "transitions": [)", join(transitions, ","), "]}"));
}

}  // namespace

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void independentEditsAllArrive() {
        for (std::uint32_t seed = 0; seed < 80; ++seed) {
            Dice dice(seed);
            const Game base = labelledGame(dice);
            Game ours = base;
            Game theirs = base;
            Game both = base;
            for (const GameEdit& edit : independentEdits(base, dice)) {
                const int sides = dice.below(6);
                if (sides == 0 || sides == 2) edit(ours);
                if (sides == 1 || sides == 2) edit(theirs);
                if (sides <= 2) edit(both);
            }
            for (const MergeResult& result :
                 {mergeGames(base, ours, theirs), mergeGames(base, theirs, ours)}) {
                QCOMPARE(join(result.conflicts, "\n"), "");
                QCOMPARE(writeGame(result.game), writeGame(both));
            }
        }
    }

    void anyThreeGamesMergeToAReadableOne() {
        for (std::uint32_t seed = 0; seed < 80; ++seed) {
            Dice dice(seed);
            const auto anyGame = [&] { return withVersion2Fields(randomGame(dice), dice); };
            const std::array games{anyGame(), anyGame(), anyGame()};
            const auto& [base, ours, theirs] = games;
            QCOMPARE(writeGame(mergeGames(base, base, theirs).game), writeGame(theirs));
            QCOMPARE(writeGame(mergeGames(base, ours, base).game), writeGame(ours));
            const MergeResult result = mergeGames(base, ours, theirs);
            QCOMPARE(result.conflicts.empty(), mergeGames(base, theirs, ours).conflicts.empty());
        }
    }

    void eachFieldOfALoopAndATransitionIsMergedAlone() {
        const Game full = readGame(Source("f", readBytes(sourcePath("tests/ship/every_field.loops.json"))));
        const auto expectMerged = [&](const auto& clear) {
            Game base = full;
            base.loops.update(0, clear);
            Game ours = base;
            ours.loops.update(0, [](Loop& loop) { loop.unknown = {{"x-ours", "1"}}; });
            Game result = mergeGames(base, ours, full).game;
            QCOMPARE(result.loops[0].unknown.size(), 1U);
            result.loops.update(0, [](Loop& loop) { loop.unknown.clear(); });
            QCOMPARE(writeGame(result), writeGame(full));
        };
        forEachFieldOf<Loop>([&](const auto& field) {
            expectMerged([&](Loop& loop) { loop.*field.member = defaultsOf<Loop>().*field.member; });
        });
        forEachFieldOf<Transition>([&](const auto& field) {
            expectMerged([&](Loop& loop) {
                loop.transitions[0].*field.member = defaultsOf<Transition>().*field.member;
            });
        });
    }

    void dialogueRulesAndFormerNamesMergeItemByItem() {
        const auto gameWith = [](std::string_view lines, std::string_view formerly = "",
                                 std::string_view rules = "") {
            return gameOf(concat(R"("rules": [)", rules, "], ",
                                 loops(concat(R"({"id": "a", "lines": [)", lines, R"(], "formerly": [)",
                                              formerly, "]}"))),
                          2);
        };
        const Game base = gameWith(R"({"text": "1"}, {"text": "2"}, {"who": "Ann", "text": "3"})");
        const Game ours = gameWith(R"({"text": "One"}, {"text": "2"}, {"who": "Bo", "text": "3"})", R"("x")",
                                   R"({"id": "r", "never": "false"})");
        const Game theirs =
            gameWith(R"({"text": "1"}, {"text": "Two"}, {"who": "Ann", "text": "Three"}, {"text": "4"})",
                     R"("y")", R"({"id": "s", "never": "false"})");
        const MergeResult result = mergeGames(base, ours, theirs);
        QCOMPARE(join(result.conflicts, "\n"), "");
        QCOMPARE(writeGame(result.game),
                 writeGame(gameWith(
                     R"({"text": "One"}, {"text": "Two"}, {"who": "Bo", "text": "Three"}, {"text": "4"})",
                     R"("x", "y")", R"({"id": "r", "never": "false"}, {"id": "s", "never": "false"})")));
        const Game clashing = gameWith(R"({"text": "Uno"}, {"text": "2"}, {"who": "Ann", "text": "3"})");
        VERIFY_CONTAINS(join(mergeGames(base, ours, clashing).conflicts, "\n"),
                        "loop a, line `One`: `text` is `\"One\"` in ours, and `\"Uno\"` in theirs");
    }

    void anUpgradeOnOneSideLeavesTheOthersUnknownFieldsUnknown() {
        const Game base = gameOf(loops(R"({"id": "a", "image": 1})"));
        const Game ours = gameOf(loops(R"({"id": "a", "x-image": 1, "checkpoint": true})"), 2);
        const Game theirs = gameOf(loops(R"({"id": "a", "image": 2, "music": 3})"));
        const MergeResult result = mergeGames(base, ours, theirs);
        QCOMPARE(join(result.conflicts, "\n"), "");
        VERIFY_CONTAINS(writeGame(result.game), R"("checkpoint": true, "x-image": 2, "x-music": 3)");
        QCOMPARE(mergeGames(Game(), base, base).game.version, 1);
    }

    void aRenamedLoopTakesTheOtherSidesEdit() {
        QCOMPARE(merged(loops(R"({"id": "a"}, {"id": "b", "position": [1, 2]})"),
                        loops(R"({"id": "a"}, {"id": "cave", "label": "Cave", "position": [1, 2]})"),
                        loops(R"({"id": "a"}, {"id": "b", "position": [1, 2], "kind": "menu"})")),
                 R"(*a | cave "Cave" menu)");
    }

    void theOrderOfTransitionsIsMerged() {
        QCOMPARE(merged(quitsOn("ABC"), quitsOn("AXBC"), quitsOn("YCAB")),
                 "*a: Y>quit, C>quit, A>quit, X>quit, B>quit");
        VERIFY_CONTAINS(merged(quitsOn("ABC"), quitsOn("BAC"), quitsOn("CAB")),
                        "loop a: The two sides reordered `transitions` differently.");
    }

    void aTransitionThatTheOtherSideHidesIsAConflict() {
        const std::string twoKeys =
            loops(R"({"id": "a", "transitions": [{"on": [{"key": "A"}, {"key": "B"}], "do": "restart"}]})");
        VERIFY_CONTAINS(merged(quitsOn(""), twoKeys, quitsOn("B")),
                        "An earlier transition now takes its trigger.");
    }

    void objectsAreMergedKeyByKey() {
        const auto side = [](std::string_view keys, std::string_view params) {
            return gameOf(concat(R"("actions": {"go": [)", keys, "]},",
                                 loops(concat(R"({"id": "a", "params": {"boss": {)", params, "}}}"))));
        };
        const MergeResult result = mergeGames(side(R"("A", "B")", R"("hp": 1)"), side(R"("B")", R"("hp": 2)"),
                                              side(R"("A", "B", "C")", R"("hp": 1, "loops": [3])"));
        QCOMPARE(writeGame(result.game), writeGame(side(R"("B", "C")", R"("hp": 2, "loops": [3])")));
        QVERIFY(result.conflicts.empty());
    }

    void conflictsAreNamedByLoopAndField() {
        const auto withTransition = [](std::string_view fields) {
            return loops(concat(R"({"id": "a", "transitions": [{"do": "quit", )", fields, "}]}"));
        };
        const std::string one = loops(R"({"id": "a"})");
        const std::string two = loops(R"({"id": "a"}, {"id": "b"})");
        QCOMPARE(merged(one, loops(R"({"id": "a", "text": "x"})"),
                        loops(R"({"id": "a", "text": "y", "home": true})")),
                 "*a home (x)\nloop a: `text` is `\"x\"` in ours, and `\"y\"` in theirs. Ours is kept.");
        VERIFY_CONTAINS(
            merged(withTransition(R"("on": {"key": "A"})"), withTransition(R"("on": {"key": "B"})"),
                   withTransition(R"("on": {"signal": "s"})")),
            "*a: B>quit\nloop a, transition 1: `on` is");
        QCOMPARE(merged(two, one, loops(R"({"id": "a"}, {"id": "b", "text": "x"})")),
                 "*a | b (x)\nloop b: Ours deleted it, and theirs changed it. It is kept.");
        QCOMPARE(merged(one, two, loops(R"({"id": "a"}, {"id": "b", "text": "x"})")),
                 "*a | b\nloop b: Both sides added it, and they differ in `text`. Ours is kept.");
        VERIFY_CONTAINS(
            merged(one, withTransition(R"("on": {"key": "A"})"),
                   withTransition(R"("on": {"key": "A"}, "if": "true")")),
            "*a: A>quit, A [true]>quit\nloop a, transition 1: Both sides added one with this `on`.");
        VERIFY_CONTAINS(
            merged(two, one,
                   loops(R"({"id": "a", "transitions": [{"do": "push", "to": "b"}]}, {"id": "b"})")),
            "loop a, transition 1: The two sides' changes do not fit together. `to` names `b`");
    }

    void gitUsesItAsTheManualSays() {
        const ScratchFolder folder;
        const auto shell = [&](std::string_view script) {
            const std::string all = concat(
                R"(bin=$(dirname "$1"); cd "$2"; export PATH="$bin:$PATH" HOME="$2" XDG_CONFIG_HOME="$2"; )",
                "set -e; ", script);
            Call call({folder.path()}, all.c_str());
            const int status = call.finish();
            return concat(status, "\n", call.err);
        };
        const auto commit = [&](std::string_view branch, std::string_view json) {
            QCOMPARE(shell(concat("git checkout -qB ", branch, " $(git tag)")), "0\n");
            folder.write("a.loops.json", writeGame(gameOf(loops(json))));
            QCOMPARE(shell("git add .; git commit -qm edit"), "0\n");
        };
        const QString manual = QString::fromStdString(readBytes(sourcePath("docs/command-line.md")));
        const std::string setUp =
            manual.section("## Merging with git", 1).section("```", 1, 1).mid(2).toStdString();
        QCOMPARE(
            shell(concat("git init -qb main; git config user.name A; git config user.email a@example.org",
                         setUp)),
            "0\n");
        commit("main", R"({"id": "a"})");
        QCOMPARE(shell("git tag base"), "0\n");
        commit("shop", R"({"id": "a", "text": "x"}, {"id": "shop"})");
        commit("clash", R"({"id": "a", "text": "y"})");
        commit("cave", R"({"id": "a"}, {"id": "cave"})");
        const auto outline = [&] {
            return outlineOf(readGame(Source("f", readBytes(folder.path("a.loops.json")))));
        };

        QCOMPARE(shell("git merge -q --no-edit shop"), "0\n");
        QCOMPARE(outline(), "*a (x) | cave | shop");
        VERIFY_CONTAINS(shell("git merge -q --no-edit clash"), "1\nconflict: loop a: `text` is");
        QCOMPARE(outline(), "*a (x) | cave | shop");
    }

    void anUnreadableSideLeavesOursAlone() {
        const ScratchFolder folder;
        const std::string text = concat(R"({"format": "loopgraph", "version": 1, )", quitsOn("A"), "}");
        const std::string ours = folder.write("ours", text);
        Call call({"merge", folder.write("base", ""), ours, folder.write("theirs", "{")});
        QCOMPARE(call.finish(), 2);
        VERIFY_CONTAINS(call.err, "theirs:1:2: ");
        QCOMPARE(readBytes(ours), text);
        QCOMPARE(Call({"merge", folder.path("base"), ours, folder.write("theirs", text)}).finish(), 0);
    }
};

QTEST_GUILESS_MAIN(MergeTest)
#include "merge_test.moc"
