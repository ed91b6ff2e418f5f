// Following a host's recording as it grows.

#include <random>

#include <QLabel>

#include "editor/playtest/play_test.hpp"
#include "editor/window/file_menu.hpp"
#include "loopgraph/checking.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/running.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

const QByteArray rooms = R"({"format": "loopgraph", "version": 2, "start": "hall",
    "variables": [{"name": "gold", "initial": 0, "scripted": true}, {"name": "doors", "initial": 0}],
    "loops": [
        {"id": "hall", "position": [0, 0], "timing": {"mode": "event"}, "transitions": [
            {"on": [{"signal": "door"}, {"key": "D"}], "set": ["doors += 1"], "do": "replace", "to": "yard"}]},
        {"id": "yard", "position": [240, 0], "body": "miner", "transitions": [
            {"on": [{"signal": "door"}, {"key": "D"}], "chance": 99, "do": "replace", "to": "cellar"}]},
        {"id": "cellar", "position": [480, 0], "transitions": [
            {"on": [{"signal": "door"}, {"after": 60}], "do": "replace", "to": "hall"}, {"on": {"key": "Q"}, "do": "quit"}]}]})";

class Miner final : public Body {
    void update(Services& loop, double /*dt*/) override {
        loop.set("gold", std::get<std::int64_t>(loop.get("gold")) + 1);
    }
};

std::string summaryOf(const std::vector<std::string>& stack, const Value& gold, const Value& doors) {
    return concat(join(stack, " "), " ", toText(gold), " ", toText(doors));
}

std::string summaryOf(const Engine& host) {
    return summaryOf(host.stack(), *host.get("gold"), *host.get("doors"));
}

void openDoor(Engine& host) {
    host.raise(host.loops().back().instance, "door");
    host.step();
    host.step();
}

struct Watcher final : RunObserver {
    explicit Watcher(const QByteArray& game = rooms) : debugger(load(game), 0, *this) {
        debugger.watch(recording);
    }

    LoadedGame load(const QByteArray& game) const {
        return loadForPlaying(
            folder.path("g.loops.json"), [](std::string_view) {}, game.toStdString());
    }

    std::unique_ptr<Engine> startHost(const QByteArray& game = rooms) const {
        return std::make_unique<Engine>(folder.path("g.loops.json"),
                                        Options{.bodies = {{"miner", makeBody<Miner>}},
                                                .seed = 1,
                                                .recordTo = recording,
                                                .source = game.toStdString()});
    }

    /// Lets the file come to rest.
    std::string summary() {
        for (int call = 0;
             call < 8 || debugger.isBusy() || (!debugger.isPaused() && debugger.machine().isInThePast());
             ++call) {
            debugger.followHost();
            if (debugger.isBusy()) debugger.work();
        }
        const Variables& variables = debugger.run().variables();
        return summaryOf(debugger.machine().present()->stack(), *variables.get("gold"),
                         *variables.get("doors"));
    }

    ScratchFolder folder;
    std::string recording = folder.path("host.play");
    Debugger debugger;
};

}  // namespace

class WatchingTest : public QObject {
    Q_OBJECT

private slots:
    void itFollowsAHostHoweverSeldomItLooks() {
        Watcher watcher;
        watcher.summary();
        VERIFY_CONTAINS(watcher.debugger.hostStatus(), "Waiting for a game");
        const auto host = watcher.startHost();
        std::mt19937 random(3);
        std::string slot = host->save();
        for (int i = 0; i < 3000; ++i) {
            const std::size_t pick = random() % 40;
            if (pick == 0) openDoor(*host);
            if (pick == 1) host->press("D");
            if (pick == 2) host->release("D");
            if (pick == 3) host->set("gold", std::int64_t{i});
            if (pick == 4) slot = host->save();
            if (pick == 5) host->restore(slot);
            if (pick == 6) QCOMPARE(watcher.summary(), summaryOf(*host));
            if (pick > 6 && pick < 20) watcher.debugger.followHost();
            if (pick >= 20) host->advanceBy(std::chrono::milliseconds(pick));
        }
        QCOMPARE(watcher.summary(), summaryOf(*host));
        QCOMPARE(watcher.debugger.hostStatus(), "");
    }

    void aStepThatGetsItsInputLateIsPlayedAgain() {
        Watcher watcher;
        const auto writer = platform().create(watcher.recording);
        writer(0, "recording\nstep 3\n");
        QCOMPARE(watcher.summary(), "hall 0 0");
        QCOMPARE(watcher.debugger.machine().length(), 3);
        writer(10, "step 2\npress D\nstep\n> 3 in");  // The host crashes in the middle of a line.
        QCOMPARE(watcher.summary(), "yard 0 1");
        QCOMPARE(watcher.debugger.machine().length(), 3);
    }

    void itJoinsLateGoesBackAndSurvivesARestart() {
        Watcher watcher;
        auto host = watcher.startHost();
        openDoor(*host);
        for (int i = 0; i < 2000; ++i) host->step();
        QCOMPARE(watcher.summary(), "yard 2001 1");
        watcher.debugger.seek(1000);
        openDoor(*host);
        QCOMPARE(watcher.summary(), "yard 999 1");
        watcher.debugger.setPaused(false);
        QCOMPARE(watcher.summary(), "cellar 2001 1");

        host.reset();
        QCOMPARE(watcher.summary(), "cellar 2001 1");
        VERIFY_CONTAINS(watcher.debugger.hostStatus(), "has quit");
        watcher.debugger.stepBack();
        host = watcher.startHost();
        openDoor(*host);
        QCOMPARE(watcher.summary(), "cellar 2001 1");
        VERIFY_CONTAINS(watcher.debugger.hostStatus(), "started again");
        watcher.debugger.setPaused(false);
        QCOMPARE(watcher.summary(), "yard 1 1");

        watcher.debugger.setBreakpoints({.loops = {2}});
        openDoor(*host);
        openDoor(*host);
        QCOMPARE(watcher.summary(), "cellar 1 1");
        watcher.debugger.give(Input::signal("door"));
        QVERIFY(!watcher.debugger.isWatching());
        QCOMPARE(watcher.summary(), "hall 1 1");
    }

    void aWatchedRunCanBeKeptAsATest() {
        const QByteArray game = QByteArray(rooms).replace(R"("body": "miner",)", "");
        Watcher watcher(game);
        const auto host = watcher.startHost(game);
        openDoor(*host);
        const std::string slot = host->save();
        openDoor(*host);
        host->restore(slot);
        host->set("gold", std::int64_t{5});
        host->step();
        QCOMPARE(watcher.summary(), "yard 5 1");
        const TimeMachine& machine = watcher.debugger.machine();
        const std::string kept =
            watcher.folder.write("kept.play", asTest(machine.play(), machine.journal(), machine.run()));
        QCOMPARE(whyPlayFails(watcher.folder.write("g.loops.json", game.toStdString()), kept).value_or(""),
                 "");
    }

    void itSaysWhenTheGraphsDiffer() {
        Watcher watcher(QByteArray(rooms).replace("[240, 0]", "[9, 9]"));
        const auto host = watcher.startHost();
        openDoor(*host);
        watcher.summary();
        QCOMPARE(watcher.debugger.hostStatus(), "");
        watcher.debugger.changeGame(
            watcher.load(QByteArray(rooms).replace(R"("to": "cellar")", R"("to": "hall")")));
        QCOMPARE(watcher.summary(), "yard 1 1");
        VERIFY_CONTAINS(watcher.debugger.hostStatus(), "graph differs");
        openDoor(*host);
        watcher.summary();
        VERIFY_CONTAINS(watcher.debugger.hostStatus(),
                        "In step 3 the watched game has `cellar` on top, but here it is `hall`.");
        watcher.debugger.changeGame(watcher.load(rooms));
        QCOMPARE(watcher.summary(), "cellar 1 1");
        QCOMPARE(watcher.debugger.hostStatus(), "");
    }

    void itSaysWhatItCannotFollow() {
        Watcher watcher;
        watcher.folder.write("host.play", "step 5\n");
        watcher.summary();
        VERIFY_CONTAINS(watcher.debugger.hostStatus(), "no recording");
        watcher.folder.write("host.play", "recording\nraise door\nstep\nput silver 1\nstep\n");
        QCOMPARE(watcher.summary(), "yard 0 1");
        VERIFY_CONTAINS(watcher.debugger.hostStatus(), "host.play:4: The game has no variable `silver`.");
    }

    void theEditorWatchesThePlayerThroughItsCrash() {
        const EditorDriver editor;
        writeFile(editor.path("g.loops.json"), rooms);
        editor.window().files().open(editor.path("g.loops.json"));
        answerNextFileDialog(editor.path("g.play"));
        editor.press("Ctrl+F7");
        QVERIFY(editor.window().playTest().debugger());
        const auto lights = [&](std::size_t loop) {
            return QTest::qWaitFor([&] { return editor.canvas().emphasis().stack == std::vector{loop}; },
                                   patience);
        };
        const QStringList arguments{editor.path("g.loops.json"), "--record", editor.path("g.play")};
        const QStringList environment{"XDG_DATA_HOME=" + editor.path("data")};
        Running player(arguments, environment);
        QVERIFY(player.gets("key d") && lights(1));
        QTRY_VERIFY(editor.find<QLabel>("position")->text().startsWith("Watching"));
        player.signal(SIGKILL);
        QCOMPARE(player.status(), -1);
        Running again(arguments, environment);
        QVERIFY(lights(0) && again.gets("key d") && lights(1));
        editor.window().playTest().command([](Debugger& debugger) { debugger.seek(0); });
        QVERIFY(lights(0));
        again.signal(SIGTERM);
        QCOMPARE(again.status(), 0);
    }
};

QTEST_MAIN(WatchingTest)
#include "watching_test.moc"
