#include "core/runtime/pacer.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::chrono_literals;

namespace {

constexpr Microseconds fast = 100us;  // What a frame costs on a fast machine,
constexpr Microseconds slow = 100ms;  // and on a slow one: two and a half steps at 25 a second.

std::string gameIn(std::string_view mode, int rate) {
    return concat(R"("start": "stage", "timing": {"mode": ")", mode, R"(", "rate": )", rate, R"(},
        "variables": [{"name": "presses", "initial": 0}],
        "loops": [
            {"id": "stage", "transitions": [
                {"on": {"key": "A"}, "set": ["presses += 1"], "do": "stay"},
                {"on": {"key": "T"}, "do": "push", "to": "timed"}]},
            {"id": "timed", "transitions": [
                {"on": {"key": "P"}, "do": "push", "to": "stage"},
                {"on": {"after": 1}, "do": "exit"}]}])");
}

/// A player's main loop on a made-up clock.
struct Computer : Trial {
    explicit Computer(std::string_view mode, int rate = 25) : Trial(gameIn(mode, rate)) { frame(); }

    /// One call of the pacer, after that much time.
    Pace frame(Microseconds later = 0us) { return pace = pacer.advance(run, now += later); }

    /// Runs frames of that cost for so long, and sleeps whenever the pacer lets it. Gives their number.
    int runFor(Microseconds duration, Microseconds cost) {
        const Microseconds end = now + duration;
        int frames = 0;
        for (; pace.wakeAt && std::max(*pace.wakeAt, now + cost) <= end; ++frames) {
            frame(std::max(*pace.wakeAt - now, cost));
        }
        now = end;
        return frames;
    }

    void tap(std::string_view name) { play(concat("tap ", name)); }
    std::int64_t clockInMilliseconds() const { return run.clock(run.state().stack.size() - 1) / 1ms; }

    Pacer pacer;
    Pace pace;
    Microseconds now = 1000h;  // A clock need not start at 0.
};

}  // namespace

class TimingTest : public QObject {
    Q_OBJECT

private slots:
    void eachModeOnEachMachine_data();
    void eachModeOnEachMachine();
    void aStallOfAnHour_data();
    void aStallOfAnHour();
    void waitingLoopsWakeForInputAndTimers();
    void alphaIsTheLagOverDt();
    void noRateDrifts();
    void verticalSyncDoesNotSlowASyncedLoop();
    void anUpdateDearerThanItsDtDoesNotSpiral();
    void aPressIsSeenOnceHoweverManyStepsAFrameHolds();
    void loadingTimeIsNotCaughtUp();
    void aPausedTimerDoesNotAge();
    void theTopLoopSetsTheMode();
};

void TimingTest::eachModeOnEachMachine_data() {
    QTest::addColumn<bool>("isFast");
    QTest::addColumn<int>("steps");
    QTest::addColumn<int>("gameMilliseconds");
    // In ten seconds of real time, with no input.
    QTest::newRow("command fast") << true << 0 << 0;
    QTest::newRow("command slow") << false << 0 << 0;
    QTest::newRow("event fast") << true << 0 << 0;
    QTest::newRow("event slow") << false << 0 << 0;
    QTest::newRow("free fast") << true << 100'000 << 4'000'000;
    QTest::newRow("free slow") << false << 100 << 4'000;
    QTest::newRow("synced fast") << true << 250 << 10'000;
    QTest::newRow("synced slow") << false << 100 << 4'000;
    QTest::newRow("variable fast") << true << 100'000 << 10'000;
    QTest::newRow("variable slow") << false << 100 << 10'000;
    QTest::newRow("fixed fast") << true << 250 << 10'000;
    QTest::newRow("fixed slow") << false << 250 << 10'000;
}

void TimingTest::eachModeOnEachMachine() {
    QFETCH(bool, isFast);
    const std::string_view row = QTest::currentDataTag();
    Computer computer(row.substr(0, row.find(' ')));
    const std::int64_t stepsBefore = computer.run.stepNumber();
    const std::int64_t clockBefore = computer.clockInMilliseconds();
    const int frames = computer.runFor(10s, isFast ? fast : slow);
    const int steps = static_cast<int>(computer.run.stepNumber() - stepsBefore);
    QTEST(steps, "steps");
    QTEST(static_cast<int>(computer.clockInMilliseconds() - clockBefore), "gameMilliseconds");
    QVERIFY2(frames <= steps, "It woke with nothing to do.");
}

void TimingTest::aStallOfAnHour_data() {
    QTest::addColumn<int>("steps");
    QTest::addColumn<int>("gameMilliseconds");
    QTest::newRow("command") << 1 << 3'600'000;
    QTest::newRow("event") << 1 << 3'600'000;
    QTest::newRow("free") << 1 << 40;
    QTest::newRow("synced") << 1 << 40;
    QTest::newRow("variable") << 1 << 250;
    QTest::newRow("fixed") << 6 << 240;
}

void TimingTest::aStallOfAnHour() {
    Computer computer(QTest::currentDataTag());
    const std::int64_t before = computer.clockInMilliseconds();
    computer.play("command wake up");
    QTEST(computer.frame(1h).steps, "steps");
    QTEST(static_cast<int>(computer.clockInMilliseconds() - before), "gameMilliseconds");

    // Nothing is owed afterwards.
    const std::int64_t after = computer.clockInMilliseconds();
    computer.runFor(1s, 40ms);
    QVERIFY(computer.clockInMilliseconds() - after <= 1000);
}

void TimingTest::waitingLoopsWakeForInputAndTimers() {
    for (const char* mode : {"command", "event"}) {
        Computer computer(mode);
        QCOMPARE(computer.pace.steps, 1);
        QCOMPARE(computer.frame(5s).steps, 0);
        QVERIFY(!computer.pace.wakeAt);

        computer.tap("T");
        QCOMPARE(computer.frame().steps, 1);
        QCOMPARE(computer.frame().steps, 1);
        const Microseconds due = computer.now + 1s;
        QVERIFY(computer.pace.wakeAt == due);
        computer.play("mouse 1 1");
        QCOMPARE(computer.frame(300ms).steps, 1);
        QVERIFY(computer.pace.wakeAt == due);
        QCOMPARE(computer.frame(700ms - 1us).steps, 0);
        computer.frame(1us);
        QCOMPARE(computer.stack(), "stage");
        QCOMPARE(computer.runFor(1h, fast), 1);
    }
}

void TimingTest::alphaIsTheLagOverDt() {
    Computer computer("fixed");
    QVERIFY(computer.pace.interpolates);
    QCOMPARE(computer.frame(50ms).alpha, 0.25);
    QCOMPARE(computer.frame(20ms).alpha, 0.75);
    QCOMPARE(computer.frame(10ms).alpha, 0.0);
    QCOMPARE(computer.run.stepNumber(), 2);
    QCOMPARE(Computer("synced").frame(50ms).alpha, 1.0);
}

void TimingTest::noRateDrifts() {
    for (const char* mode : {"fixed", "synced"}) {
        for (const int rate : {1, 3, 30, 60, 144, 1000}) {
            Computer computer(mode, rate);
            computer.runFor(10min, fast);
            QCOMPARE(computer.run.stepNumber(), 600 * rate);
            QCOMPARE(computer.run.clock(0).count(), 600'000'000);
            QCOMPARE(computer.play(concat("tap T\nstep ", rate,
                                          "\nexpect-stack stage timed\nstep\nexpect-stack stage")),
                     "");
        }
    }
}

void TimingTest::verticalSyncDoesNotSlowASyncedLoop() {
    for (const int rate : {100, 120, 240}) {
        Computer computer("synced", rate);
        for (int refresh = 0; refresh < 600; ++refresh)
            computer.frame(refresh % 2 == 0 ? 15'667us : 17'667us);
        QCOMPARE(computer.run.stepNumber(), 10 * rate);
        // A machine that misses every other refresh is slow, and so is its game.
        for (int refresh = 0; refresh < 300; ++refresh) computer.frame(33'334us);
        QVERIFY(computer.run.stepNumber() <= 19 * rate);
    }
}

void TimingTest::anUpdateDearerThanItsDtDoesNotSpiral() {
    Computer computer("fixed");
    for (int i = 0; i < 100; ++i) QVERIFY(computer.frame(std::max(computer.pace.steps, 1) * slow).steps <= 7);
    QVERIFY(computer.pace.steps >= 6);
}

void TimingTest::aPressIsSeenOnceHoweverManyStepsAFrameHolds() {
    Computer computer("fixed");
    computer.news();
    computer.play("press A");
    QCOMPARE(computer.frame(10ms).steps, 0);
    QCOMPARE(computer.frame(110ms).steps, 3);
    QCOMPARE(computer.news(), "1 set presses 1");
}

void TimingTest::loadingTimeIsNotCaughtUp() {
    Computer computer("fixed");
    computer.tap("T");
    QCOMPARE(computer.frame(200ms).steps, 1);
    QCOMPARE(computer.frame(3s).steps, 0);
    QCOMPARE(computer.frame(40ms).steps, 1);
}

void TimingTest::aPausedTimerDoesNotAge() {
    for (const std::string_view mode : wordsFor<TimingMode>) {
        Computer computer(mode);
        computer.play("tap T\nstep 6\ntap P\nstep");
        const Microseconds clock = computer.run.clock(1);
        computer.frame();
        computer.runFor(1min, 40ms);
        computer.tap("A");
        computer.frame(40ms);
        QCOMPARE(computer.stack(), "stage timed stage");
        QVERIFY(computer.clockInMilliseconds() >= 60'000);
        QCOMPARE(computer.run.clock(1).count(), clock.count());
    }
}

void TimingTest::theTopLoopSetsTheMode() {
    Trial trial(R"("start": "stage", "timing": {"rate": 50}, "loops": [
        {"id": "stage", "transitions": [{"on": {"key": "P"}, "do": "push", "to": "menu"}, {"on": {"after": 0.06}, "do": "quit"}]},
        {"id": "menu", "timing": {"mode": "event"}, "transitions": [{"on": {"key": "P"}, "do": "exit"}]}])");
    Pacer pacer;
    pacer.advance(trial.run, 0s);
    trial.play("tap P");
    pacer.advance(trial.run, 20ms);
    QVERIFY(!pacer.advance(trial.run, 20ms).wakeAt);
    trial.play("tap P");
    pacer.advance(trial.run, 1h);
    QVERIFY(pacer.advance(trial.run, 1h).wakeAt == 1h + 20ms);
    const Pace last = pacer.advance(trial.run, 1h + 200ms);
    QCOMPARE(last.steps, 3);
    QVERIFY(!last.wakeAt && !trial.run.isRunning());
}

QTEST_APPLESS_MAIN(TimingTest)
#include "timing_test.moc"
