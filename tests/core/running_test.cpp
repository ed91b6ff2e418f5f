#include "tests/core/allocations.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// A stage with a body, and a pause screen without one.
constexpr std::string_view arcade = R"("start": "stage", "actions": {"right": ["Right", "D"]},
    "variables": [{"name": "score", "initial": 0, "max": 10, "scripted": true}, {"name": "lives", "initial": 3},
                  {"name": "name", "initial": "", "scripted": true}],
    "loops": [
        {"id": "stage", "body": "puppet", "params": {"speed": 2},
         "variables": [{"name": "coins", "initial": 0, "scripted": true}],
         "transitions": [
            {"on": {"key": "Escape"}, "do": "push", "to": "paused"},
            {"on": {"key": "R"}, "do": "replace", "to": "stage"},
            {"on": {"key": "S"}, "do": "push", "to": "stage"},
            {"on": [{"key": "X"}, {"signal": "leave"}], "do": "exit", "result": "left"},
            {"on": {"signal": "hurt"}, "set": ["lives -= 1"], "do": "stay"},
            {"if": "lives == 0", "do": "quit"}]},
        {"id": "paused", "overlay": true, "transitions": [{"on": {"key": "Escape"}, "do": "exit"}]}])";

constexpr std::string_view threeScreens = R"("start": "one", "loops": [
    {"id": "one", "transitions": [{"on": {"key": "*"}, "do": "replace", "to": "two", "fade": 5}]},
    {"id": "two", "transitions": [{"on": {"key": "*"}, "do": "replace", "to": "three", "fade": 5}]},
    {"id": "three"}])";

Puppet::Hook logging(std::string_view text) {
    return [text](Services& loop) { loop.log(text); };
}

Puppet::Hook raising(std::vector<std::string_view> signalNames) {
    return [names = std::move(signalNames)](Services& loop) {
        for (const std::string_view name : names) loop.signal(name);
    };
}

/// Logs what the body knows of the action `right`, in each step in which that is anything.
void logRight(Services& loop) {
    const std::string facts = concat(loop.pressed("right") ? "P" : "", loop.held("right") ? "H" : "",
                                     loop.released("right") ? "R" : "");
    if (!facts.empty()) loop.log(facts);
}

}  // namespace

class RunningTest : public QObject {
    Q_OBJECT

private slots:
    void hooksComeInOrder();
    void theBodyGetsOnlyInputThatNoTransitionTook();
    void servicesReachVariablesAndParams();
    void aBodysFaultHaltsTheGame();
    void conditionsAreTriedBetweenSignals();
    void whatNothingNamesIsWarnedOf();
    void randomNumbersFollowTheSeed();
    void textsThatBodiesWriteAreKept();
    void aHaltNamesItsPlaceAndTheStack();
    void aWarmStepAllocatesNothing();

    // Faults that users of other engines have met.
    void pressAndReleaseInOneStepBothCount();
    void onePressIsOneTransition();
    void aHeldKeyPausesOnce();
    void aKeyLetGoDuringAPauseIsReleasedOnResuming();
    void theFirstPressAfterComingBackWorks();
    void leavingWhileStartingWaitsAndWhileEndingIsDropped();
    void twoLivesOfALoopShareNothing();
    void aLoopIsNotDrawnBeforeItsFirstUpdate();
    void aClickDuringAFadeGoesToTheNewLoop();
    void aPausedLoopIsDrawnStandingStill();
    void pushThenExitLeavesTheLoopAsItWas();
    void exitWithNothingBeneathEndsTheGame();
};

void RunningTest::hooksComeInOrder() {
    Trial trial(arcade,
                Puppet::with({.init = logging("init"),
                              .finish = logging("finish"),
                              .pause = logging("pause"),
                              .update = logging("update"),
                              .afterPhysics = [](Services& loop) { loop.say("physics"); },
                              .resume = [](Services& loop, std::string_view result) { loop.log(result); }}));
    QCOMPARE(trial.news(), R"(0 init stage, 0 log "init")");
    QCOMPARE(trial.traceOf("step"), R"(1 log "update", 1 say "physics")");
    QCOMPARE(trial.traceOf("tap S\nstep"), R"(2 pause stage, 2 log "pause", 2 init stage, 2 log "init")");
    QCOMPARE(trial.traceOf("tap X\nstep"), R"(3 end stage, 3 log "finish", 3 resume stage, 3 log "left")");
    QCOMPARE(trial.traceOf("quit\nquit"), R"(3 end stage, 3 log "finish", 3 over)");
}

void RunningTest::theBodyGetsOnlyInputThatNoTransitionTook() {
    std::string got;
    Trial trial(arcade,
                Puppet::with({.event = [&](Services&, const InputEvent& input) { got += lineOf(input); }}));
    trial.play(
        "press A\npress A\nrelease B\nmouse 1.5 2\ncommand Go  West\nsignal hurt\nchoose No\npress R\nstep "
        "2");
    QCOMPARE(got, "press A\nmouse 1.5 2\ncommand Go  West\n");
}

void RunningTest::servicesReachVariablesAndParams() {
    const auto update = [](Services& loop) {
        loop.set("score", 99);
        loop.log(
            concat(toText(loop.get("score")), " ", toText(loop.get("lives")), " ", numberText(loop.clock())));
        QCOMPARE(std::string(loop.params()), R"({"speed": 2})");
    };
    QCOMPARE(Trial(arcade, Puppet::with({.update = update})).traceOf("step 2"),
             R"(1 log "10 3 0.04", 2 log "10 3 0.08")");
}

void RunningTest::aBodysFaultHaltsTheGame() {
    const std::vector<std::pair<Puppet::Hook, std::string_view>> faults = {
        {[](Services& loop) { loop.get("nothing"); }, "No variable `nothing`"},
        {[](Services& loop) { loop.set("lives", 9); }, "not `scripted`"},
        {[](Services& loop) { loop.set("score", true); }, "holds a number"},
        {[](Services& loop) { loop.held("up and away"); }, "neither an action nor a key"},
        {[](Services&) { throw std::runtime_error("Boom."); }, "loop stage: Boom. The stack: stage."},
        {[](Services&) { throw 1; }, "no std::exception"},
    };
    for (const auto& [fault, words] : faults) {
        const auto draw = [](const Services&, DrawList&, double) { QFAIL("A halted game is drawn."); };
        for (Puppet::Hook Puppet::HookFunctions::*hook :
             {&Puppet::HookFunctions::init, &Puppet::HookFunctions::update, &Puppet::HookFunctions::finish}) {
            Puppet::HookFunctions hooks{.draw = draw};
            hooks.*hook = fault;
            Trial trial(arcade, Puppet::with(hooks));
            QCOMPARE(trial.play("step\ntap X\nstep\nquit\nexpect-stack stage"), "");
            QVERIFY(trial.news().ends_with("error script-error"));
            VERIFY_CONTAINS(trial.run.halt().value().message, words);
            DrawList screen;
            trial.run.draw(0, screen, 1);
        }
    }
}

void RunningTest::conditionsAreTriedBetweenSignals() {
    Trial trial(arcade, Puppet::with({.update = raising({"hurt", "hurt"})}));
    QCOMPARE(trial.traceOf("step 2"), "1 set lives 2, 1 set lives 1, 2 set lives 0, 2 end stage, 2 over");
}

void RunningTest::whatNothingNamesIsWarnedOf() {
    Trial trial(arcade, Puppet::with({.update = raising({"hrut"})}));
    trial.play("step 3\nchoose Nothing\nstep");
    QCOMPARE(trial.log.warnings,
             "loop stage: Its body raises the signal `hrut`, which none of its transitions names.\n"
             "loop stage: It has no choice `Nothing`, which came in step 4 from line 2.\n");
    VERIFY_CONTAINS(Trial(arcade).log.warnings, "has no body `puppet`");
    QCOMPARE(Trial(arcade, {.runBodies = false}).log.warnings, "");
}

void RunningTest::randomNumbersFollowTheSeed() {
    const auto firstWith = [](std::uint64_t seed) {
        double drawn = -1;
        RunOptions options = Puppet::with({.init = [&](Services& loop) { drawn = loop.random(); }});
        options.seed = seed;
        const Trial trial(arcade, options);
        return drawn;
    };
    // Recordings rest on this number, the first that SplitMix64 gives from 0.
    QCOMPARE(firstWith(0), static_cast<double>(0xE220A8397B1DCDAFU >> 11U) * 0x1p-53);
    QVERIFY(firstWith(1) != firstWith(0));
}

void RunningTest::textsThatBodiesWriteAreKept() {
    int count = 0;
    const auto update = [&](Services& loop) {
        if (count > 0) QCOMPARE(toText(loop.get("name")), concat("name ", count));
        loop.set("name", concat("name ", ++count));
    };
    QCOMPARE(Trial(arcade, Puppet::with({.update = update})).play("step 2000\nexpect name == 'name 2000'"),
             "");
}

void RunningTest::aHaltNamesItsPlaceAndTheStack() {
    Trial trial(concat(arcade, R"(, "maxDepth": 2)"), Puppet::with({}));
    QCOMPARE(trial.traceOf("tap S\ntap S\nstep 9"), "1 pause stage, 1 init stage, 2 error stack-overflow");
    QCOMPARE(trial.run.halt().value().message,
             "loop stage, transition 3 (S): The stack is full: `maxDepth` is 2. The stack: stage > stage.");
}

void RunningTest::aWarmStepAllocatesNothing() {
    RunObserver observer;
    Run run(programOf(gameOf(R"("start": "stage", "variables": [{"name": "laps", "initial": 0}], "loops": [
        {"id": "stage", "variables": [{"name": "door", "initial": "shut"}], "transitions": [
            {"on": {"key": "Escape"}, "if": "door == 'shut'", "set": ["door = 'open'"], "do": "push", "to": "paused"},
            {"on": {"resume": "back"}, "set": ["laps += 1"], "do": "restart", "with": ["door = 'shut'"]}]},
        {"id": "paused", "transitions": [{"on": {"after": 0.1}, "do": "exit", "result": "back"}]}])")),
            {.observers = {&observer}});
    const Key escape = key("Escape");
    const auto lap = [&] {
        run.queue(Input::press(escape));
        run.queue(Input::release(escape));
        for (int step = 0; step < 6; ++step) run.step();
    };
    lap();
    const std::size_t before = allocationsSoFar();
    for (int i = 0; i < 1000; ++i) lap();
    const std::size_t after = allocationsSoFar();
    QVERIFY(before > 0);
    QCOMPARE(after, before);
    QCOMPARE(toText(run.variables().evaluate("laps")), "1001");
}

void RunningTest::pressAndReleaseInOneStepBothCount() {
    QCOMPARE(Trial(arcade, Puppet::with({.update = logRight})).traceOf("tap D\nstep 2"), R"(1 log "PR")");
}

void RunningTest::onePressIsOneTransition() {
    QCOMPARE(Trial(threeScreens).traceOf("press Enter\nstep 9"), "1 end one, 1 init two");
}

void RunningTest::aHeldKeyPausesOnce() {
    QCOMPARE(Trial(arcade).traceOf("press Escape\nstep\npress Escape\nstep\npress Escape\nstep"),
             "1 pause stage, 1 init paused");
}

void RunningTest::aKeyLetGoDuringAPauseIsReleasedOnResuming() {
    Trial trial(arcade, Puppet::with({.update = logRight}));
    QCOMPARE(trial.traceOf("press Right\nstep 2"), R"(1 log "PH", 2 log "H")");
    trial.play("tap Escape\nstep\nrelease Right\nstep\ntap Escape\nstep-until stage");
    QCOMPARE(trial.traceOf("step 3"), R"(6 log "R")");
}

void RunningTest::theFirstPressAfterComingBackWorks() {
    Trial trial(arcade, Puppet::with({.update = logRight}));
    QCOMPARE(trial.traceOf("tap Escape\ntap Escape\npress Right\nstep 3"),
             R"(1 pause stage, 1 init paused, 2 end paused, 2 resume stage, 3 log "PH")");
}

void RunningTest::leavingWhileStartingWaitsAndWhileEndingIsDropped() {
    Trial starting(arcade, Puppet::with({.init = raising({"leave", "hurt"})}));
    QCOMPARE(starting.stack(), "stage");
    QCOMPARE(starting.traceOf("step"), "1 end stage, 1 over");

    Trial ending(arcade, Puppet::with({.finish = raising({"leave"}), .pause = raising({"leave"})}));
    ending.play("tap R\ntap S\ntap X\nstep 9");
    QCOMPARE(ending.stack(), "stage");
}

void RunningTest::twoLivesOfALoopShareNothing() {
    const auto count = [updates = 0](Services& loop) mutable { loop.set("coins", ++updates); };
    Trial trial(arcade, Puppet::with({.update = count}));
    QCOMPARE(trial.traceOf("step 5\ntap R\nstep\nexpect coins == 0"), "6 end stage, 6 init stage");
    QCOMPARE(trial.play("step 3\ntap S\nstep 2\nexpect coins == 1\ntap X\nstep 2\nexpect coins == 4"), "");
}

void RunningTest::aLoopIsNotDrawnBeforeItsFirstUpdate() {
    Trial trial(
        arcade,
        Puppet::with({.draw = [](const Services&, DrawList& screen, double) { screen.text("hero", 0, 0); }}));
    for (const auto& [lines, isDrawn] :
         {std::pair("", false), {"step", true}, {"tap R\nstep", false}, {"step", true}}) {
        trial.play(lines);
        DrawList screen;
        trial.run.draw(0, screen, 1);
        QCOMPARE(!screen.items().empty(), isDrawn);
        QCOMPARE(trial.run.isTopUpdated(), isDrawn);
    }
}

void RunningTest::aClickDuringAFadeGoesToTheNewLoop() {
    QCOMPARE(Trial(threeScreens).traceOf("tap MouseLeft\ntap MouseLeft\nstep 2"),
             "1 end one, 1 init two, 2 end two, 2 init three");
}

void RunningTest::aPausedLoopIsDrawnStandingStill() {
    std::vector<double> alphas;
    Trial trial(
        arcade,
        Puppet::with({.draw = [&](const Services&, DrawList&, double alpha) { alphas.push_back(alpha); }}));
    DrawList screen;
    for (const char* lines : {"step", "tap Escape\nstep 2"}) {
        trial.play(lines);
        for (const double alpha : {0.25, 0.75}) trial.run.draw(0, screen, alpha);
    }
    QCOMPARE(alphas, (std::vector{0.25, 0.75, 1.0, 1.0}));
}

void RunningTest::pushThenExitLeavesTheLoopAsItWas() {
    Trial trial(arcade);
    trial.play("set coins = 5\nstep 7");
    State before = trial.run.state();
    trial.play("tap Escape\nstep 100\ntap Escape\nstep");
    before.stack[0].waiting = StackFrame::Pending::Result;
    QVERIFY(trial.run.state() == before);
    QCOMPARE(trial.run.clock(0).count(), 280'000);
}

void RunningTest::exitWithNothingBeneathEndsTheGame() {
    Trial trial(arcade);
    QCOMPARE(trial.traceOf("tap X\ntap R\nstep 5\nexpect-stack\nexpect lives == 3"), "1 end stage, 1 over");
    QVERIFY(!trial.run.isRunning() && !trial.run.halt());
}

QTEST_APPLESS_MAIN(RunningTest)
#include "running_test.moc"
