// Chance, checkpoints and `formerly`, beyond what the traces in tests/cases/version2 show.

#include <random>

#include "core/disk/disk.hpp"
#include "core/format/checkpoint_file.hpp"
#include "core/session/session.hpp"
#include "tests/core/save_folder.hpp"
#include "tests/core/trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// A day passes on the map after 1 s, and night falls after 3 s. The cave, above it, takes a checkpoint.
Game questGame() {
    return gameOf(R"("start": "title", "variables": [{"name": "gold", "initial": 0},
            {"name": "hero", "initial": "Ada", "scripted": true}, {"name": "best", "initial": 0, "saved": true}],
        "loops": [
            {"id": "title", "transitions": [{"on": {"choice": "Continue"}, "do": "load"},
                {"on": {"choice": "New"}, "reset": true, "erase": true, "do": "replace", "to": "map"}]},
            {"id": "map", "timing": {"rate": 30}, "variables": [{"name": "day", "initial": 1}], "transitions": [
                {"on": {"after": 1}, "set": ["day += 1"], "do": "stay"},
                {"on": {"after": 3}, "do": "replace", "to": "title"},
                {"on": {"signal": "dig"}, "chance": 30, "set": ["gold += 5", "best += 1"], "do": "stay"},
                {"on": {"signal": "enter"}, "do": "push", "to": "cave", "then": "out", "with": ["torch = 9"]},
                {"on": {"resume": "out"}, "say": "Back", "do": "stay"}]},
            {"id": "cave", "checkpoint": true, "variables": [{"name": "torch", "initial": 0}], "transitions": [
                {"on": {"signal": "die"}, "set": ["torch -= 1", "best += 1"], "do": "load"},
                {"on": {"signal": "leave"}, "do": "exit"}]}])",
                  2);
}

const std::string toTheCave = "choose New\nstep\nluck yes\nsignal dig\nstep 40\nsignal enter\nstep\n";

/// One launch of a game with its save.
struct Launch {
    Launch(const Game& game, SaveFolder& folder) : Launch(game, std::shared_ptr(folder.open())) {}
    Launch(const Game& game, const std::shared_ptr<Save>& save)
        : trial(programOf(game), {.saved = save->variables(), .store = save}) {}

    Trial trial;
};

/// Plays to the cave, edits the game, and continues. Gives the warnings, and the first line that fails.
std::string afterEdit(const std::function<void(Game&)>& edit, const std::string& lines) {
    SaveFolder folder;
    Game game = questGame();
    Launch(game, folder).trial.play(toTheCave);
    edit(game);
    Launch later(game, folder);
    const std::string failure = later.trial.play("choose Continue\nstep\n" + lines);
    return later.trial.log.warnings + failure;
}

void renameCave(Game& game) {
    game.loops.update(2, [](Loop& loop) { loop.id = "grotto"; });
    game.loops.update(1, [](Loop& loop) { loop.transitions[3].to = "grotto"; });
}

std::string repeated(std::string_view lines, int count) {
    std::string all;
    while (count-- > 0) all += lines;
    return all;
}

}  // namespace

class CheckpointsTest : public QObject {
    Q_OBJECT

private slots:
    void drawsFollowTheSeedAndThePercentage() {
        const auto finds = [](std::uint64_t seed) {
            Trial trial(programOf(questGame()), {.seed = seed});
            trial.play("choose New\nstep\n" + repeated("signal dig\n", 2000) + "step");
            return std::get<std::int64_t>(trial.run.variables().get("best").value());
        };
        const std::array counts{finds(0), finds(1), finds(2)};
        for (const std::int64_t count : counts) QVERIFY2(count > 520 && count < 680, concat(count).c_str());
        QVERIFY(counts[0] != counts[1] || counts[1] != counts[2]);
        QCOMPARE(finds(1), counts[1]);
    }

    void drawsLeaveABodysRandomNumbersAlone() {
        const auto numberAfter = [](int draws) {
            Game game = questGame();
            game.loops.update(2, [](Loop& loop) { loop.body = "puppet"; });
            double number = -1;
            Trial trial(programOf(game),
                        Puppet::with({.init = [&](Services& loop) { number = loop.random(); }}));
            trial.play("choose New\nstep\n" + repeated("signal dig\n", draws) + "signal enter\nstep");
            return number;
        };
        QVERIFY(numberAfter(0) >= 0 && numberAfter(0) == numberAfter(5));
    }

    void aLoadRestoresClocksTimersAndThen() {
        const std::string onward =
            "expect-stack map cave\nexpect gold == 5 and day == 2 and torch == 9\n"
            "signal leave\nstep\nstep 49\nexpect day == 2\nexpect-stack map\nstep\nexpect-stack title";
        Trial straight(programOf(questGame()));
        QCOMPARE(straight.play(toTheCave + onward), "");
        Trial relaunched(programOf(questGame()));
        QCOMPARE(relaunched.play(toTheCave + "relaunch\nchoose Continue\nstep\n" + onward), "");
        VERIFY_CONTAINS(relaunched.log.trace, R"(say "Back")");
        QCOMPARE(afterEdit([](Game&) {}, onward), "");
    }

    void aLoadKeepsWhatItsTransitionSet() {
        Trial trial(programOf(questGame()));
        QCOMPARE(trial.play(toTheCave +
                            "set gold = 99\nsignal die\nstep\nexpect torch == 8 and best == 2 and gold == 5\n"
                            "relaunch\nchoose Continue\nstep\nexpect torch == 9 and best == 2"),
                 "");
    }

    void bodiesStartAfreshAndSeeTheRestoredValues() {
        Game game = questGame();
        for (const std::size_t index : {1U, 2U})
            game.loops.update(index, [](Loop& loop) { loop.body = "puppet"; });
        const auto init = [](Services& loop) {
            loop.log(toText(loop.get(loop.id() == "map" ? "day" : "torch")));
            if (loop.id() == "map") loop.timers().after(0.5, [&loop] { loop.log("timer"); });
        };
        Trial trial(programOf(game), Puppet::with({.init = init}));
        trial.play(toTheCave);
        QCOMPARE(
            trial.traceOf("signal die\nstep"),
            R"(43 set torch 8, 43 set best 2, 43 end cave, 43 end map, 43 init map, 43 log "2", 43 pause map, 43 init cave, 43 log "8")");
        QCOMPARE(trial.traceOf("signal leave\nstep\nstep 14"),
                 R"(44 end cave, 44 resume map, 45 say "Back")");
        VERIFY_CONTAINS(trial.traceOf("step 2"), "timer");
    }

    void aTextInTheCheckpointOutlastsManyOthers() {
        Trial trial(programOf(questGame()));
        trial.play("choose New\nstep\nset hero = 'Zoë'\nsignal enter\nstep");
        for (int i = 0; i < 1000; ++i) trial.play(concat("set hero = 'name ", i, "'\nstep"));
        QCOMPARE(trial.play("signal die\nstep\nexpect hero == 'Zoë'"), "");
    }

    void aRelaunchDropsInputButNotLuck() {
        Trial trial(programOf(questGame()));
        QCOMPARE(
            trial.play(
                "press A\nstep\nquit\nluck yes\nluck no\nchoose New\nrelaunch\nstep\nexpect-stack title\n"
                "choose New\nstep\nsignal dig\nsignal dig\nstep\nexpect gold == 5"),
            "");
        QVERIFY(trial.run.input().held().none());
    }

    void aHaltSavesNothingAndStays() {
        SaveFolder folder;
        Game game = questGame();
        Launch(game, folder).trial.play(toTheCave);
        game.loops.update(0, [](Loop& loop) { loop.transitions[1].verb = Verb::Push; });
        game.maxDepth = 1;
        Trial trial(programOf(game));
        QCOMPARE(trial.traceOf("choose New\nstep\nrelaunch\nluck yes\nstep"), "1 error stack-overflow");

        game.maxDepth = 2;
        game.loops.update(1, [](Loop& loop) { loop.body = "puppet"; });
        {
            const std::shared_ptr save = folder.open();
            RunOptions options =
                Puppet::with({.init = [](Services&) { throw std::runtime_error("Broken"); }});
            options.saved = save->variables();
            options.store = save;
            VERIFY_CONTAINS(Trial(programOf(game), options).traceOf("choose New\nstep"),
                            "error script-error");
        }
        QCOMPARE(Launch(questGame(), folder).trial.play("choose Continue\nstep\nexpect-stack map cave"), "");
    }

    void anErasedCheckpointLeavesTheSave() {
        SaveFolder folder;
        Launch(questGame(), folder).trial.play(toTheCave + "relaunch\nchoose New\nstep");
        Launch later(questGame(), folder);
        QCOMPARE(later.trial.play("choose Continue\nstep\nexpect-stack title\nexpect best == 1") +
                     later.trial.log.warnings,
                 "");
    }

    void aCheckpointOutlastsEdits() {
        QCOMPARE(afterEdit(
                     [](Game& game) {
                         game.variables[0].max = 3;
                         game.variables[1].initial = true;
                         game.variables.insert(game.variables.begin(), {"key", "none"});
                         game.loops.update(1, [](Loop& loop) {
                             loop.variables.insert(loop.variables.begin(), {"rain", 4});
                         });
                     },
                     "expect gold == 3 and hero and key == 'none' and rain == 4 and day == 2 and torch == 9"),
                 "");
        QCOMPARE(
            afterEdit(
                [](Game& game) {
                    renameCave(game);
                    game.loops.update(2, [](Loop& loop) { loop.formerly = {"cave"}; });
                    game.variables.push_back({.name = "coins", .initial = 0, .formerly = {"older", "gold"}});
                },
                "expect-stack map grotto\nexpect coins == 5"),
            "");
        // Night now falls before the time of the timer that is spent.
        QCOMPARE(afterEdit(
                     [](Game& game) {
                         game.loops.update(1, [](Loop& loop) { loop.transitions[1].on[0].seconds = 0.5; });
                     },
                     "signal leave\nstep 2\nexpect-stack title"),
                 "");
        // The map now waits for another result, and counts its time in another way.
        QCOMPARE(afterEdit(
                     [](Game& game) {
                         game.loops.update(1, [](Loop& loop) {
                             loop.timing.rate = 10;
                             loop.transitions[3].then = loop.transitions[4].on[0].text = "home";
                             loop.transitions[4].set = {"gold = 77"};
                         });
                     },
                     "signal leave\nstep 16\nexpect gold == 77 and day == 2\nexpect-stack "
                     "map\nstep\nexpect-stack title"),
                 "");
    }

    void oneThatCannotBeLoadedCountsAsNoneAndIsKept() {
        VERIFY_CONTAINS(afterEdit([](Game& game) { game.maxDepth = 1; }, "expect-stack title"),
                        "`maxDepth` is 1. It counts as none");
        SaveFolder folder;
        Launch(questGame(), folder).trial.play(toTheCave);
        Game edited = questGame();
        renameCave(edited);
        {
            Launch later(edited, folder);
            QCOMPARE(later.trial.play("choose Continue\nstep\nexpect-stack title\nchoose New\nstep"), "");
            VERIFY_CONTAINS(later.trial.log.warnings, "the loop `cave`, which the game no longer has");
        }
        edited.loops.update(0, [](Loop& loop) { loop.checkpoint = true; });
        VERIFY_CONTAINS(Launch(edited, folder).trial.news(), "0 checkpoint title");
        QCOMPARE(Launch(questGame(), folder).trial.play("choose Continue\nstep\nexpect-stack map cave"), "");
    }

    void oneThatLacksALoopWhoseVariableIsUsedCountsAsNone() {
        // A journey, with the food, now lies beneath the map. The cave leads on to a pit.
        const auto withJourney = [](const std::function<void(Loop&)>& editPit) {
            return [editPit](Game& game) {
                const Game added = gameOf(R"("start": "journey", "loops": [
                    {"id": "journey", "variables": [{"name": "food", "initial": 3}],
                        "transitions": [{"on": {"choice": "Go"}, "do": "push", "to": "map"}]},
                    {"id": "pit", "transitions": [{"on": {"signal": "climb"}, "do": "unwind", "to": "map"}]}])",
                                          2);
                for (const Loop& loop : added.loops) game.loops.append(loop);
                game.loops.update(0, [](Loop& loop) { loop.transitions[1].to = "journey"; });
                game.loops.update(1, [](Loop& loop) { loop.transitions[1].verb = Verb::Unwind; });
                game.loops.update(2, [](Loop& loop) {
                    loop.transitions.push_back({.on = {{TriggerKind::Signal, "fall"}}, .to = "pit"});
                    loop.transitions.back().verb = Verb::Replace;
                });
                game.loops.update(4, editPit);
            };
        };
        const std::vector<std::function<void(Loop&)>> uses{
            [](Loop& pit) { pit.transitions[0].guard = "1 < 1 + food"; },
            [](Loop& pit) { pit.transitions[0].set = {"food = 0"}; }, [](Loop& pit) { pit.body = "puppet"; }};
        for (const auto& use : uses) {
            const std::string outcome = afterEdit(withJourney(use), "expect-stack title");
            VERIFY_CONTAINS(outcome, "the variable `food`, which `pit` now relies on. It counts as none");
            QVERIFY(outcome.find("expect") == outcome.npos);
        }
        QCOMPARE(afterEdit(withJourney([](Loop&) {}), "signal fall\nstep\nexpect-stack map pit"), "");

        SaveFolder folder;
        Game game = questGame();
        withJourney(uses[0])(game);
        QCOMPARE(Launch(game, folder).trial.play("choose New\nstep\nchoose Go\nstep\nsignal enter\nstep"),
                 "");
        QCOMPARE(Launch(game, folder).trial.play("choose Continue\nstep\nexpect-stack journey map cave"), "");

        Trial before(programOf(questGame()));
        before.play(toTheCave);
        Trial after(programOf(game));
        VERIFY_CONTAINS(errorOf([&] { after.run.restore(before.run.wholeState()); }),
                        "The state has no loop with the variable `food`");
    }

    void aVariableThatIsOnlySometimesInReachSpoilsNone() {
        const Game game =
            gameOf(R"("start": "title", "variables": [{"name": "sails", "initial": false}], "loops": [
            {"id": "title", "transitions": [{"on": {"choice": "Continue"}, "do": "load"},
                {"on": {"choice": "Walk"}, "do": "unwind", "to": "port"},
                {"on": {"choice": "Sail"}, "set": ["sails = true"], "do": "replace", "to": "ship"}]},
            {"id": "ship", "variables": [{"name": "rum", "initial": 1}],
                "transitions": [{"on": {"choice": "Land"}, "do": "push", "to": "port"}]},
            {"id": "port", "checkpoint": true,
                "transitions": [{"on": {"choice": "Buy"}, "if": "sails", "set": ["rum += 1"], "do": "stay"}]}])",
                   2);
        SaveFolder folder;
        Launch(game, folder).trial.play("choose Walk\nstep");
        QCOMPARE(Launch(game, folder).trial.play("choose Continue\nstep\nexpect-stack port"), "");
    }

    void anyDamageToItIsSurvived() {
        SaveFolder folder;
        Launch(questGame(), folder).trial.play(toTheCave);
        const std::string whole = toText(folder.open()->variables().at(checkpointName));
        const auto program = programOf(questGame());
        std::mt19937 dice(1);
        int loaded = 0;
        for (int round = 0; round < 400; ++round) {
            std::string json = whole;
            json.replace(dice() % json.size(), dice() % 2,
                         std::array{"9", "-", "\"", "x", "e9", "]", "\xFF", " "}[dice() % 8]);
            Trial trial(program, {.saved = {{checkpointName, json}}});
            const bool isKept = trial.run.state().checkpoint.exists();
            QCOMPARE(trial.log.warnings.empty(), isKept);
            trial.play("choose Continue\nstep\nsignal leave\nstep 100");
            QVERIFY2(trial.stack() == "title" && !trial.run.halt(), json.c_str());
            loaded += isKept ? 1 : 0;
        }
        QVERIFY(loaded > 40 && loaded < 360);
    }

    void aSavedVariableIsReadUnderAFormerName() {
        SaveFolder folder;
        QVERIFY(folder.write({{"record", std::int64_t{7}}, {"score", std::int64_t{3}}}));
        Game game = questGame();
        game.variables[2].formerly = {"score", "record"};
        QCOMPARE(Launch(game, folder).trial.play("expect best == 7"), "");
        // The old name is now another variable's.
        QVERIFY(folder.write({{"record", std::int64_t{1}}}));
        QCOMPARE(Launch(game, folder).trial.play("expect best == 7"), "");
        const Play play = readPlay(Source("play", "saved score 4\nexpect best == 4"), *programOf(game));
        QCOMPARE(Trial(programOf(game), optionsFor(play)).play(play), "");
    }

    void aRecordingBeginsWithItAndRepeatsChance() {
        SaveFolder folder;
        Launch(questGame(), folder).trial.play(toTheCave);
        const LoadedGame game{programOf(questGame()), std::make_shared<NoFiles>()};
        const std::string path = folder.scratch.path("run.play");
        Session live(game, {.seed = 5, .save = SaveLocation{folder.path}, .recordTo = path});
        live.queue(Input::choice("Continue"));
        live.queue(Input::signal("leave"));
        for (int i = 0; i < 40; ++i) live.queue(Input::signal("dig"));
        for (int i = 0; i < 4; ++i) live.step();
        live.run().queueLuck(true);
        live.run().relaunch();
        live.queue(Input::choice("Continue"));
        live.step();
        QVERIFY(std::get<std::int64_t>(live.run().variables().get("best").value()) > 3);
        VERIFY_CONTAINS(readBytes(path), "\ncheckpoint {\"stack\": [{\"loop\": \"map\"");

        Session replay(game, {.play = readPlay(readSource(path), *game.program)});
        while (replay.step()) {
        }
        QCOMPARE(replay.error().value_or(""), "");
        QCOMPARE(replay.run().hash(), live.run().hash());
    }

    void aPlayStartsAtAStackAndSoDoesItsRecording() {
        const ScratchFolder folder;
        const LoadedGame game{programOf(questGame()), std::make_shared<NoFiles>()};
        const auto stackAfter = [&](const Source& source, const std::string& recordTo) {
            Session session(game, {.play = readPlay(source, *game.program), .recordTo = recordTo});
            while (session.step()) {
            }
            return session.error().value_or(join(session.stack(), " "));
        };
        const Source play("play",
                          "start-at {\"stack\": [{\"loop\": \"title\"}, {\"loop\": \"map\"}]}\nstep\n");
        QCOMPARE(stackAfter(play, folder.path("again.play")), "title map");
        QCOMPARE(stackAfter(readSource(folder.path("again.play")), ""), "title map");
    }

    void badPlayLines() {
        const std::vector<std::pair<std::string, std::string>> cases = {
            {"luck", "play:1:5: `luck` needs `yes` or `no`."},
            {"luck maybe", "not `maybe`"},
            {"relaunch now", "too much"},
            {"step\ncheckpoint {}", "play:2:1: `checkpoint` must come before"},
            {"step\nstart-at {}", "play:2:1: `start-at` must come before"},
            {repeated("start-at {\"stack\": [{\"loop\": \"map\"}]}\n", 2), "only one `start-at`"},
            {"# é\ncheckpoint {\"stack\": []}", "play:2:22: `stack` needs at least one loop."},
            {repeated("checkpoint {\"stack\": [{\"loop\": \"map\"}]}\n", 2), "only one checkpoint"}};
        Trial trial(programOf(questGame()));
        for (const auto& each : cases) VERIFY_CONTAINS(errorOf([&] { trial.play(each.first); }), each.second);
    }
};

QTEST_GUILESS_MAIN(CheckpointsTest)
#include "checkpoints_test.moc"
