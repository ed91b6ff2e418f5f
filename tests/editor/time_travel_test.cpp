#include <random>

#include <QTest>

#include "core/model/text.hpp"
#include "editor/tools/debugger/debugger.hpp"
#include "editor/tools/debugger/run_inspection.hpp"
#include "tests/support/games.hpp"
#include "tests/support/text_files.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::chrono_literals;

namespace {

class Script final : public Files {
public:
    Presence look(std::string_view /*path*/) const override { return Presence::Found; }

private:
    std::optional<std::string> contents(std::string_view /*path*/, std::size_t /*mostBytes*/) const override {
        return R"(
            local hero = world.spawn{x = 0, y = 0, w = 8, h = 8}
            function init() every(0.3, function() store.put("n", (store.get("n") or 0) + 1) end) end
            function update(dt)
                hero.vx = input.held("Right") and 50 or math.random(-9, 9)
                hero.y = hero.y + dt + (store.get("n") or 0)
                vars.far = math.floor(hero.x)
                if math.random(200) == 1 then signal("next") end
            end)";
    }
};

/// It has scripts, a world, the store, chance, and each kind of `dt`.
LoadedGame busyGame() {
    const Game game = gameOf(
        R"("start": "a", "variables": [{"name": "far", "initial": 0, "scripted": true}, {"name": "n", "initial": 0}],
        "groups": [{"id": "g", "transitions": [{"on": {"key": "P"}, "set": ["n += far"], "do": "push", "to": "menu"}]}],
        "loops": [
            {"id": "a", "group": "g", "script": "s.lua", "transitions": [{"on": {"signal": "next"}, "do": "replace", "to": "b"}]},
            {"id": "b", "group": "g", "script": "s.lua", "timing": {"mode": "variable"},
             "transitions": [{"on": [{"signal": "next"}, {"after": 2}], "do": "replace", "to": "a"}]},
            {"id": "menu", "timing": {"mode": "event"}, "transitions": [
                {"on": {"choice": "Stay"}, "set": ["n += 1"], "do": "stay"}, {"on": [{"choice": "Back"}, {"key": "P"}], "do": "exit"}]}])");
    return {compile(game), std::make_shared<Script>()};
}

struct Player {
    explicit Player(const LoadedGame& setup, std::uint32_t seed = 1)
        : chance(seed), debugger(setup, seed, nobody) {}

    /// Notes the hash of each step, once nothing more happens at it.
    void playLive(std::int64_t steps) {
        hashes.resize(debugger.run().stepNumber());
        for (const std::int64_t end = debugger.run().stepNumber() + steps;
             debugger.run().stepNumber() < end;) {
            if (chance() % 100 == 0) debugger.assign(concat("n = ", chance() % 9));
            while (chance() % 5 == 0) {
                const Key key =
                    keyNamed(std::array{"Right", "Right", "P", "Down", "Enter"}[chance() % 5]).value();
                debugger.machine().run().queue(chance() % 2 ? Input::press(key) : Input::release(key));
            }
            hashes.push_back(debugger.run().hash());
            debugger.machine().run().step(Microseconds(chance() % 3 * 20'000));
        }
        hashes.push_back(debugger.run().hash());
    }

    std::uint64_t hashAt(std::int64_t step) {
        debugger.seek(step);
        finishWork();
        return debugger.run().hash();
    }

    void finishWork() {
        while (debugger.isBusy()) debugger.work();
    }

    std::mt19937 chance;
    RunObserver nobody;
    Debugger debugger;
    std::vector<std::uint64_t> hashes;
};

LoadedGame cards(std::string_view fields) {
    return {programOf(gameOf(fields))};
}

/// A game whose `update` ends with that code.
LoadedGame updating(std::string_view code) {
    const Game game =
        gameOf(R"("start": "a", "variables": [{"name": "far", "initial": 0, "scripted": true}], "loops": [
        {"id": "a", "script": "s.lua", "transitions": [{"on": [{"after": 2}, {"signal": "on"}], "do": "restart"}]}])");
    const std::string script = concat("function update() vars.far = vars.far + 1 ", code, " end");
    return {compile(game), std::make_shared<TextFiles>(TextFiles::Texts{{"s.lua", script}})};
}

constexpr std::string_view ticking =
    R"("start": "a", "timing": {"rate": 100}, "variables": [{"name": "n", "initial": 0}], "loops": [
    {"id": "a", "transitions": [{"on": {"after": 0.05}, "set": ["n = 1"], "do": "stay"}, {"on": {"after": 0.1}, "do": "replace", "to": "b"}]},
    {"id": "b"}])";

}  // namespace

class TimeTravelTest : public QObject {
    Q_OBJECT

private slots:
    void goingBackAndForwardGivesTheHashOfTheStraightRun() {
        for (std::uint32_t seed = 1; seed <= 6; ++seed) {
            Player player(busyGame(), seed);
            for (int branch = 0; branch < 3; ++branch) {
                player.playLive(900);
                QVERIFY2(!player.debugger.run().halt(), "The game must keep running.");
                if (seed % 2 == 0) player.debugger.machine().snapshots().waitUntilIdle();
                for (int jump = 0; jump < 12; ++jump) {
                    const auto step =
                        static_cast<std::int64_t>(1 + player.chance() % (player.hashes.size() - 2));
                    QCOMPARE(player.hashAt(step), player.hashes[step]);
                    QCOMPARE(player.hashAt(step - 1), player.hashes[step - 1]);
                    player.debugger.stepForward();
                    QCOMPARE(player.debugger.run().hash(), player.hashes[step]);
                }
                player.debugger.goLive();
            }
        }
    }

    void luckLoadsAndRelaunchesTravelToo() {
        const LoadedGame game{
            programOf(gameOf(R"("start": "title", "variables": [{"name": "n", "initial": 0}], "loops": [
            {"id": "title", "transitions": [{"on": {"key": "P"}, "chance": 70, "do": "load"},
                {"on": {"key": "Enter"}, "do": "replace", "to": "map"}]},
            {"id": "map", "transitions": [{"on": {"after": 0.2}, "do": "push", "to": "cave"}]},
            {"id": "cave", "checkpoint": true, "transitions": [{"on": {"key": "Right"}, "chance": 50, "set": ["n += 1"], "do": "stay"},
                {"on": {"key": "Down"}, "do": "unwind", "to": "title"}]}])",
                             2))};
        Player player(game);
        player.debugger.open(
            Source("witness",
                   "relaunch\ntap Enter\nstep-until cave\nquit\nrelaunch\nluck yes\ntap P\nstep\nluck no\n"),
            Debugger::OpenMode::PlayingOnFromItsEnd);
        player.finishWork();
        QCOMPARE(player.debugger.message() + join(player.debugger.run().stackIds(), " "), "map cave");
        const std::int64_t opened = player.debugger.run().stepNumber();
        for (int launch = 0; launch < 4; ++launch) {
            player.debugger.relaunch();
            player.playLive(200);
        }
        for (auto step = std::ssize(player.hashes) - 1; step >= opened; step -= 25)
            QCOMPARE(player.hashAt(step), player.hashes[step]);

        const std::uint64_t last = player.hashAt(std::ssize(player.hashes) - 1);
        const TimeMachine& machine = player.debugger.machine();
        QCOMPARE(std::ranges::count(machine.journal().changes(), none, &StackChange::rule), 6);
        const std::string kept = asTest(machine.play(), machine.journal(), machine.run());
        Player reader(game, 99);
        reader.debugger.open(Source("kept.play", kept), Debugger::OpenMode::PausedAtItsEnd);
        reader.finishWork();
        QCOMPARE(reader.debugger.message(), "");
        QCOMPARE(reader.debugger.run().hash(), last);

        reader.hashAt(0);
        QCOMPARE(firingStatus(reader.debugger.run(), 0).reason, "There is no checkpoint to load.");
        reader.debugger.setBreakpoints({.conditions = {"at(cave)"}});
        while (reader.debugger.message().empty() && reader.debugger.run().stepNumber() < opened)
            reader.debugger.stepForward();
        QCOMPARE(reader.debugger.message(), "Breakpoint: `at(cave)` has become true.");
    }

    void aKeptRunPassesAndOpensAsTheSameRun() {
        Player player(busyGame());
        player.playLive(1500);
        const std::uint64_t hash = player.hashAt(1200);
        const TimeMachine& machine = player.debugger.machine();
        const std::string kept = asTest(machine.play(), machine.journal(), machine.run());
        QVERIFY(kept.find("expect-stack a menu\n") != std::string::npos &&
                kept.find("\nexpect n == ") != std::string::npos);

        Player reader(busyGame(), 99);
        reader.debugger.open(Source("kept.play", kept), Debugger::OpenMode::PausedAtItsEnd);
        reader.finishWork();
        QCOMPARE(reader.debugger.message(), "");
        QCOMPARE(reader.debugger.run().hash(), hash);
        QCOMPARE(reader.hashAt(700), player.hashes[700]);
    }

    void aRecordingOfAnotherVersionPlaysAsFarAsItCan() {
        for (const char* strange : {"step-until gone", "expect n == 7", "signal gone\nstep"}) {
            Player player(cards(ticking));
            player.debugger.open(Source("old.play", concat("step 20\n\n", strange, "\n")),
                                 Debugger::OpenMode::PausedAtItsEnd);
            player.finishWork();
            QCOMPARE(player.debugger.run().stackIds().back(), "b");
            const std::string& message = player.debugger.message();
            QVERIFY2(message.starts_with("old.play:3:") || message.ends_with("from line 3."),
                     message.c_str());
        }
    }

    void finishingAHalfTypedLineReturnsToTheOldStep() {
        for (const bool isPaused : {false, true}) {
            Player player(updating(""));
            Debugger& debugger = player.debugger;
            for (int step = 0; step < 300; ++step) debugger.machine().run().step();
            debugger.setPaused(isPaused);
            // One halts, one cannot be compiled, and one takes the play another way.
            for (const char* typed : {"local far = vars.fa", "local far = (", "signal('on')"}) {
                debugger.changeGame(updating(typed));
                player.finishWork();
                QVERIFY(debugger.isPaused() && debugger.run().stepNumber() <= 1);
            }
            debugger.changeGame(updating("local far = vars.far"));
            player.finishWork();
            QCOMPARE(debugger.run().stepNumber(), 300);
            QCOMPARE(debugger.isPaused(), isPaused);
        }
    }

    void anEditAfterAMoveStaysWhereTheUserWent() {
        Player player(updating(""));
        for (int step = 0; step < 300; ++step) player.debugger.stepForward();
        player.debugger.changeGame(updating("signal('on')"));
        player.finishWork();
        player.hashAt(7);
        player.debugger.changeGame(updating("signal('on') -- yes\n"));
        player.finishWork();
        QCOMPARE(player.debugger.run().stepNumber(), 7);
    }

    void anEndlessLoopIsTriedOnAnotherThread() {
        for (const char* endless :
             {"while true do end", "end function draw() while true do end", "end while true do"}) {
            Player player(updating(""));
            for (int step = 0; step < 30; ++step) player.debugger.stepForward();
            // Run on this thread, it would have halted by the time that these calls return.
            player.debugger.changeGame(updating(endless));
            player.debugger.work();
            QVERIFY(player.debugger.isBusy() && !player.debugger.run().halt());
            player.debugger.changeGame(updating("while false do end"));
            player.finishWork();
            QCOMPARE(player.debugger.run().stepNumber(), 30);
        }
    }

    void aRecordingOfMissingBodiesCanBeSteppedThrough() {
        const LoadedGame game =
            cards(R"("start": "a", "variables": [{"name": "n", "initial": 0, "scripted": true}], "loops": [
            {"id": "a", "body": "Stage", "transitions": [{"on": {"signal": "won"}, "do": "replace", "to": "b"}]}, {"id": "b"}])");
        Player player(game);
        player.debugger.open(Source("cpp.play",
                                    "recording\nbody Stage\n> 0 init a\nstep 5\n> 5 update: write n 3\n"
                                    "step 4\n> 9 update: signal \"won\"\n> 9 end a\n> 9 init b\nstep 2\n"),
                             Debugger::OpenMode::PausedAtItsEnd);
        player.finishWork();
        QCOMPARE(player.debugger.run().stackIds().back(), "b");
        player.hashAt(8);
        QCOMPARE(player.debugger.run().stackIds().back(), "a");
        QVERIFY(player.debugger.run().variables().get("n") == Value(3));
        player.debugger.goLive();
        player.debugger.stepForward();
        QCOMPARE(player.debugger.run().stackIds().back(), "a");
    }

    void aRecordingThatDiffersOpensWholeAtThatStep() {
        Player player(cards(ticking));
        player.debugger.open(Source("old.play", "recording\n> 0 init a\nstep 5\n> 5 set n 2\nstep 20\n"),
                             Debugger::OpenMode::PausedAtItsEnd);
        player.finishWork();
        QVERIFY(player.debugger.message().starts_with("old.play:4: The replay differs"));
        QCOMPARE(player.debugger.run().stepNumber(), 5);
        QCOMPARE(player.debugger.machine().length(), 25);
    }

    void aBreakpointStopsInTheMiddleOfAFrame() {
        Player player(cards(ticking));
        Debugger& debugger = player.debugger;
        debugger.setBreakpoints({.conditions = {"n == 1"}});
        debugger.advance(0ms);
        QCOMPARE(debugger.advance(200ms).steps, 5);
        QVERIFY(debugger.isPaused());
        debugger.setPaused(false);
        debugger.advance(1s);
        QCOMPARE(debugger.advance(1030ms).steps, 3);
    }

    void speedScalesTime() {
        for (const auto& [speed, steps] : {std::pair{0.25, 1}, {2.0, 8}}) {
            Player player(cards(ticking));
            player.debugger.setSpeed(speed);
            player.debugger.advance(0ms);
            QCOMPARE(player.debugger.advance(40ms).steps, steps);
        }
    }

    void aLongReplayCanBeCancelled() {
        Player player(cards(ticking));
        player.playLive(20);
        player.debugger.open(Source("long.play", "step 100000000\n"), Debugger::OpenMode::PausedAtItsEnd);
        QVERIFY(player.debugger.isBusy());
        player.debugger.cancelWork();
        QCOMPARE(player.debugger.run().hash(), player.hashes.back());
    }

    void aLongRunKeepsItsJournalBounded() {
        Player player(cards(
            R"("start": "a", "loops": [{"id": "a", "transitions": [{"on": {"after": 0}, "do": "restart"}]}])"));
        for (int step = 0; step < 20'000; ++step) player.debugger.stepForward();
        QCOMPARE(player.debugger.machine().journal().lines().size(), Journal::mostLines);
        QCOMPARE(player.debugger.machine().journal().lines().back().step, 20'000);
    }

    void eachTransitionSaysWhyItDoesNotFire() {
        Player player(cards(R"("start": "a", "variables": [{"name": "n", "initial": 4}], "loops": [
            {"id": "a", "transitions": [{"on": {"key": "A"}, "if": "n > 5", "do": "stay"}, {"on": {"key": "*"}, "do": "stay"},
                {"on": {"key": "B"}, "do": "exit"}, {"on": {"after": 0}, "do": "stay"}, {"on": {"after": 2}, "do": "stay"}]},
            {"id": "b", "transitions": [{"do": "exit"}]}])"));
        player.debugger.stepForward();
        const auto reason = [&](TransitionId rule) {
            return firingStatus(player.debugger.run(), rule).reason;
        };
        QCOMPARE(reason(0), "It needs `n > 5`, but n is 4.");
        QVERIFY(firingStatus(player.debugger.run(), 1).canFire);
        QCOMPARE(reason(2), "Another comes first: `any key` of `a`.");
        QCOMPARE(reason(3), "Its timer has run out already.");
        QCOMPARE(reason(4), "It is due in 2 s.");
        QCOMPARE(reason(5), "It does not apply to `a`, which is on top.");
    }

    void aFullRecordingPausesAndCanBeGoneBackOn() {
        Player player(
            {programOf(gameOf(R"("start": "a", "loops": [{"id": "a"}])")), std::make_shared<NoFiles>()});
        Debugger& debugger = player.debugger;
        const Key key = keyNamed("A").value();
        for (int step = 0; step < 10'000 && !debugger.isPaused(); ++step) {
            for (int i = 0; i < 10'000; ++i) debugger.queue(i % 2 ? Input::release(key) : Input::press(key));
            debugger.machine().run().step();
        }
        QVERIFY(debugger.message().starts_with("The recording is full."));
        QVERIFY(debugger.machine().play().instructions.size() < TimeMachine::mostRecords + 10'000);
        player.hashAt(3);
        debugger.goLive();
        debugger.machine().run().step();
        QVERIFY(!debugger.isPaused());
    }
};

QTEST_APPLESS_MAIN(TimeTravelTest)
#include "time_travel_test.moc"
