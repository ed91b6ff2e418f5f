// A recording replays as it was played, or fails and names the first step that differs.

#include <csignal>
#include <cstdlib>
#include <random>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "loopgraph/checking.hpp"
#include "loopgraph/engine.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view scripted = R"(
    "variables": [{"name": "runs", "initial": 0, "scripted": true, "saved": true}],
    "loops": [{"id": "a", "script": "a.lua", "transitions": [{"on": {"signal": "done"}, "do": "quit"}]}])";

/// Its loops are C++, but for one script, whose random numbers depend on those that the C++ has drawn.
constexpr std::string_view mixed = R"(
    "variables": [{"name": "n", "initial": 0, "scripted": true}, {"name": "word", "initial": "", "scripted": true}],
    "loops": [
        {"id": "a", "body": "puppet", "transitions": [{"if": "n > 7", "set": ["n = 0"], "do": "push", "to": "b"},
            {"on": {"signal": "go"}, "say": "Off, with {word}", "do": "push", "to": "c"}]},
        {"id": "b", "body": "puppet", "transitions": [{"on": {"signal": "go"}, "do": "push", "to": "c"},
            {"on": {"key": "B"}, "do": "exit"}]},
        {"id": "c", "script": "a.lua", "transitions": [{"on": {"signal": "done"}, "do": "unwind", "to": "a"}]}])";

/// A body that may do anything in any hook.
Bodies busyBody() {
    const auto act = [](Services& loop) {
        if (loop.random() < 0.4) loop.set("n", static_cast<std::int64_t>(loop.random() * 9));
        if (loop.random() < 0.2) loop.set("word", concat("x: \"é\"\n", static_cast<int>(loop.random() * 9)));
        if (loop.random() < 0.1) loop.signal("go");
        if (loop.random() < 0.1) loop.say("update: signal \"go\"");
        if (loop.random() < 0.1) loop.store("k", loop.stored("k").value_or("") + "+");
        if (loop.random() < 0.1) loop.log(loop.stored("k").value_or("none"));
        if (loop.random() < 0.002) throw std::runtime_error("Bad luck.");
    };
    return Puppet::with({.init = act,
                         .finish = act,
                         .pause = act,
                         .update = act,
                         .resume = [=](Services& loop, std::string_view) { act(loop); },
                         .event = [=](Services& loop, const InputEvent&) { act(loop); }})
        .bodies;
}

/// A game in a folder of its own, with a place for a recording.
struct Recorded {
    Recorded(std::string_view fields, std::string_view script)
        : game(folder.write("g.loops.json",
                            concat(R"({"format": "loopgraph", "version": 1, "start": "a", )", fields, "}"))) {
        folder.write("a.lua", script);
    }

    /// Gives the trace.
    std::string record(Options options, const std::function<void(Engine&)>& play) const {
        std::string trace;
        options.recordTo = file;
        options.onTrace = [&](std::string_view line) { trace += concat(line, "\n"); };
        options.onWarning = [](std::string_view) {};
        Engine engine(game, options);
        play(engine);
        engine.quit();
        return trace;
    }

    /// Draws nothing, as `loopgraph run` does. Gives the trace, and sets `error`.
    std::string replay(Options options = {}) {
        std::string trace;
        options.playFile = file;
        options.onTrace = [&](std::string_view line) { trace += concat(line, "\n"); };
        options.onWarning = [this](std::string_view line) { warnings += line; };
        auto engine = std::make_unique<Engine>(game, options);
        while (engine->isRunning()) engine->step();
        error = engine->error().value_or("");
        engine.reset();
        return trace;
    }

    ScratchFolder folder;
    std::string game;
    std::string file = folder.path("run.play");
    std::string error;
    std::string warnings;
};

/// A second of play on a 50 Hz display, which is two frames for each step.
void playForASecond(Engine& engine) {
    for (Engine::Time now = 0ms; now <= 1s; now += 20ms) engine.advance(now);
}

}  // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void stateThatDrawChangesFailsAtItsStep() {
        Recorded game(scripted, R"(local frames = 0
            function draw() frames = frames + 1 end
            function update() if frames >= 20 then signal("done") end end)");
        QVERIFY(game.record({}, playForASecond).ends_with("11 over\n"));
        game.replay();
        for (const std::string& failure : {game.error, whyPlayFails(game.game, game.file).value_or("")}) {
            VERIFY_CONTAINS(failure,
                            "differs from the recording in step 11: the recording has `update: signal");
            VERIFY_CONTAINS(failure, "`draw` changes something");
        }
    }

    void theLengthOfATableWithHolesRepeatsOrFails() {
        Recorded game(scripted, R"(local bag, sum = {}, 0
            for _ = 1, 2000 do
              bag[math.random(12)], bag["k" .. math.random(40)] = math.random(3) > 1 or nil, math.random(2) > 1 or nil
              sum = sum + #bag
            end
            log(sum))");
        const std::string trace = game.record({}, playForASecond);
        const bool repeats = game.replay() == trace;
        QCOMPARE(game.error.find("table with holes") == std::string::npos, repeats);
    }

    void objectsThatGoAstrayAreNoticed() {
        Recorded game(scripted, R"(local frames, ball = 0, world.spawn{x = 0, y = 0, w = 4, h = 4}
            function draw() frames = frames + 1 end
            function update() ball.x = frames >= 20 and frames < 26 and 1 or 0 end)");
        // It is back in its place long before the end, which comes before a line of checksums is full.
        game.record({}, [](Engine& engine) {
            playForASecond(engine);
            engine.quit();
        });
        game.replay();
        VERIFY_CONTAINS(game.error, "in step 11: the recording has objects in one place");
    }

    void whatOnlyDrawSeesIsNoDifference() {
        Recorded game(scripted, "local frames = 0 function draw() frames = frames + 1 end");
        const std::string trace = game.record({}, playForASecond);
        QCOMPARE(game.replay(), trace);
        QCOMPARE(game.error, "");
    }

    void aBodyThatDoesNotRepeatFailsAtItsStep() {
        Recorded game(mixed, "");
        int updates = 0;
        const Bodies bodies = Puppet::with({.update = [&](Services& loop) {
                                  if (++updates % 7 == 0) loop.log("seventh");
                              }}).bodies;
        game.record({.bodies = bodies}, playForASecond);
        game.replay({.bodies = bodies});
        VERIFY_CONTAINS(game.error,
                        "in step 3: the recording has nothing more, and the replay has `update: log");
    }

    void oneMadeWithoutScriptsReplaysWithout() {
        Recorded game(scripted, R"(function update() signal("done") end)");
        const std::string trace = game.record({.runBodies = false}, playForASecond);
        QCOMPARE(game.replay(), trace);
        QCOMPARE(game.error, "");
    }

    void oneMadeWithoutItsCppReplaysWithout() {
        Recorded game(mixed, "");
        const std::string trace = game.record({}, playForASecond);
        QCOMPARE(game.replay({.bodies = busyBody()}), trace);
        QCOMPARE(game.error, "");
    }

    void theRecordedEffectsStandInForMissingBodies() {
        Recorded game(mixed, R"(function update() if math.random(4) == 1 then signal("done") end end)");
        for (unsigned seed = 1; seed <= 25; ++seed) {
            std::string halt;
            const std::string trace = game.record({.bodies = busyBody(), .seed = seed}, [&](Engine& engine) {
                std::mt19937 random(seed);
                for (int step = 0; step < 120; ++step) {
                    while (random() % 2 == 0) {
                        const char* name = random() % 2 == 0 ? "A" : "B";
                        random() % 2 == 0 ? engine.press(name) : engine.release(name);
                    }
                    engine.step();
                }
                engine.quit();
                halt = engine.error().value_or("");
            });
            for (const Options& options :
                 {Options{.bodies = busyBody()}, Options{}, Options{.runBodies = false}}) {
                QCOMPARE(game.replay(options), trace);
                QCOMPARE(game.error, halt);
            }
        }
        VERIFY_CONTAINS(game.warnings, "the recording stands in for all bodies");
    }

    void anAbortLosesNeitherItsInputNorItsStep_data() {
        QTest::addColumn<QString>("ending");
        QTest::newRow("event") << "step 30\npress A\nstep\n";
        QTest::newRow("update") << "press A\nstep 5\n";
    }

    void anAbortLosesNeitherItsInputNorItsStep() {
        QFETCH(QString, ending);
        Recorded game(mixed, "");
        const bool isInEvent = std::string_view(QTest::currentDataTag()) == "event";
        const auto crashingBy = [&](void (*crash)()) {
            return Puppet::with({.update =
                                     [=](Services& loop) {
                                         if (loop.heldFor("A") > 0.15) crash();
                                     },
                                 .event =
                                     [=](Services&, const InputEvent&) {
                                         if (isInEvent) crash();
                                     }})
                .bodies;
        };
        const pid_t child = ::fork();
        if (child == 0) {
            const rlimit noCore{};
            ::setrlimit(RLIMIT_CORE, &noCore);
            std::signal(SIGABRT, SIG_DFL);
            game.record({.bodies = crashingBy(std::abort)}, [](Engine& engine) {
                for (int step = 0; step < 60; ++step) {
                    if (step == 30) engine.press("A");
                    engine.step();
                }
            });
            std::_Exit(0);
        }
        int status = 0;
        ::waitpid(child, &status, 0);
        QVERIFY(WIFSIGNALED(status));
        QVERIFY2(readBytes(game.file).ends_with(ending.toStdString()), readBytes(game.file).c_str());

        game.replay({.bodies = crashingBy([] { throw std::runtime_error("The same place."); })});
        VERIFY_CONTAINS(game.error, "The same place.");
        game.replay();
        QCOMPARE(game.error, "");
    }

    void aGrowingFileChangesOnlyItsLastLine() {
        Recorded game(mixed, "");
        std::string before;
        game.record({.bodies = busyBody(), .seed = 3}, [&](Engine& engine) {
            for (int step = 0; step < 200; ++step) {
                if (step % 9 == 0) engine.moveMouse({1.0 * step, 0});
                engine.step();
                const std::string now = readBytes(game.file);
                QVERIFY(now.starts_with(before) && now.ends_with('\n'));
                before = now.substr(0, now.rfind('\n', now.size() - 2) + 1);
            }
        });
    }

    void itStartsFromTheSaveThatThePlayHad() {
        Recorded game(scripted, R"(
            function init() vars.runs = vars.runs + 1 end
            function update() if clock() > 0.5 then log(vars.runs, store.get("last")) store.put("last", vars.runs) signal("done") end end)");
        std::string trace;
        for (int run = 0; run < 3; ++run)
            trace = game.record({.saveFolder = game.folder.path("save")}, playForASecond);
        VERIFY_CONTAINS(trace, "log \"3 2\"");
        QCOMPARE(game.replay({.saveFolder = game.folder.path("save")}), trace);
        QCOMPARE(game.error, "");
    }

    void aPlaceThatCannotBeWrittenIsRefusedBeforeTheGameStarts() {
        const Recorded game(scripted, "");
        VERIFY_CONTAINS(errorOf([&] { Engine(game.game, {.recordTo = game.folder.path("no/run.play")}); }),
                        "run.play: Cannot write");
    }
};

QTEST_APPLESS_MAIN(RecordingTest)
#include "recording_test.moc"
