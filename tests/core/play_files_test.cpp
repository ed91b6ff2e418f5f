#include <random>
#include <set>

#include <QDir>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/names.hpp"
#include "core/model/problems.hpp"
#include "core/play/recorder.hpp"
#include "core/runtime/pacer.hpp"
#include "editor/tools/templates/templates.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view shop = R"("start": "street",
    "variables": [{"name": "gold", "initial": 3, "max": 9, "scripted": true, "saved": true},
                  {"name": "name", "initial": "", "saved": true}, {"name": "visits", "initial": 0}],
    "loops": [
        {"id": "street", "body": "puppet", "transitions": [
            {"on": [{"key": "Enter"}, {"signal": "pulled in"}], "set": ["visits += 1"], "do": "push", "to": "shop"},
            {"on": {"key": "Q"}, "do": "quit"}]},
        {"id": "shop", "timing": {"mode": "event"}, "variables": [{"name": "price", "initial": 2}], "transitions": [
            {"on": [{"choice": "Buy"}, {"command": "buy it"}], "set": ["gold -= price"], "say": "{name}: {gold}", "do": "stay"},
            {"on": {"after": 0.5}, "do": "exit"}]}])";

struct FiredRules final : RunObserver {
    std::set<TransitionId> rules;
    void happened(const TraceEvent& traceEvent) override {
        if (traceEvent.kind == TraceKind::Fire) rules.insert(traceEvent.rule);
    }
};

/// Plays with random input at an uneven frame rate.
void playWildly(Run& run, unsigned seed) {
    const std::array inputs{
        Input::press(key("Enter")),   Input::release(key("Enter")), Input::press(key("A")),
        Input::mouse(1.0 / 3, -2e-7), Input::command(" BUY\nit "),  Input::command(""),
        Input::choice("Buy"),         Input::write("gold = 9"),     Input::write("gold -= 1\ngold -= 1")};
    std::mt19937 random(seed);
    Pacer pacer;
    Microseconds now(0);
    for (int frame = 0; frame < 300; ++frame) {
        while (random() % 3 == 0) run.queue(inputs[random() % inputs.size()]);
        pacer.advance(run, now += Microseconds(random() % 90'000));
    }
}

}  // namespace

class PlayFilesTest : public QObject {
    Q_OBJECT

private slots:
    void casesGiveTheirTraces_data();
    void casesGiveTheirTraces();
    void examplesAreSoundAndPassTheirPlayFiles();
    void templatesAreSoundAndFullyPlayed();
    void wrongLinesArePlacedAndExplained();
    void aFileMayBeSavedOddly();
    void aFailingLineEndsTheRun();
    void onlyExpectationsCountAfterTheEnd();
    void savedValuesAreRestoredWhereTheyFit();
    void aRecordingRepeatsItsRun();
    void theHashCoversTheState();
};

void PlayFilesTest::casesGiveTheirTraces_data() {
    QTest::addColumn<QString>("path");
    for (const char* folder : {"tests/cases/rules", "tests/cases/games", "tests/cases/version2"}) {
        for (const std::string& path : test::filesIn(folder, ".play")) {
            QTest::newRow(gameNameOf(path).c_str()) << QString::fromStdString(path);
        }
    }
}

void PlayFilesTest::casesGiveTheirTraces() {
    QFETCH(QString, path);
    const QFileInfo file(path);
    const auto beside = [&](const QString& name) { return file.dir().filePath(name).toStdString(); };
    Trial trial(programOf(loadGame(beside(file.baseName() + ".loops.json"))));
    QCOMPARE(trial.play(readBytes(path.toStdString())), "");
    QCOMPARE(trial.log.trace, readBytes(beside(file.completeBaseName() + ".trace")));
}

void PlayFilesTest::examplesAreSoundAndPassTheirPlayFiles() {
    const std::vector<std::string> folders = test::filesIn("resources/examples", "");
    QVERIFY(!folders.empty());
    for (const std::string& folder : folders) {
        const std::string path = findGameFile(folder);
        const Game game = loadGame(path);
        QVERIFY2(findProblems(game, GameFolder(path)).empty() && !playFilesOf(path).empty(), path.c_str());
        const auto program = compile(game);
        for (const std::string& file : playFilesOf(path)) {
            const Play play = readPlay(readSource(file), *program);
            RunOptions options = optionsFor(play);
            options.files = std::make_shared<GameFolder>(path);
            Trial trial(program, std::move(options));
            QCOMPARE(trial.play(play) + trial.log.warnings, "");
            QVERIFY2(!trial.run.halt(), file.c_str());
        }
    }
}

void PlayFilesTest::templatesAreSoundAndFullyPlayed() {
    for (const GameTemplate& each : gameTemplates()) {
        const Game game = each.makeGame(std::string(100, 'x'));
        QVERIFY(findProblems(game, NoFiles()).empty());
        QVERIFY(each.makeGame().id != each.makeGame().id);
        FiredRules fired;
        Trial trial(compile(game), {.observers = {&fired}});
        QCOMPARE(trial.play(std::string(each.walkthrough)) + trial.log.warnings, "");
        QCOMPARE(fired.rules.size(), trial.run.program().rules.size());
    }
}

void PlayFilesTest::wrongLinesArePlacedAndExplained() {
    const std::vector<std::pair<std::string, std::string_view>> cases = {
        {"step\n\n# no\n  pres A", "play:4:3: `pres` is no instruction. Did you mean `press`?"},
        {"tap", "play:1:4: `tap` needs a key."},
        {"tap\u00A0A", "`tap<U+00A0>A` is no instruction."},
        {"tap Entr", "play:1:5: `Entr` is no key. Did you mean `Enter`?"},
        {"tap A B", "play:1:7: `B` is too much for `tap`."},
        {"mouse 1", "needs two numbers"},
        {"mouse nan 1", "not `nan`"},
        {"choose", "needs the text of a menu entry"},
        {"step -1", "not `-1`"},
        {"step 1.5", "not `1.5`"},
        {"step 99999999999999999999", "a number of steps"},
        {"step 1 -5", "microseconds"},
        {"step-until shpo", "Did you mean `shop`?"},
        {"expect-stack street nowhere", "play:1:21: The game has no loop `nowhere`."},
        {"expect", "play:1:7: The expression is empty."},
        {"expect gold = 3", "play:1:13: Use `==`"},
        {"expect gold", "must be true or false"},
        {"set glod = 1", "Did you mean `gold`?"},
        {"write gold = 'x'", "holds a number"},
        {"step\nseed 1", "play:2:1: `seed` must come before"},
        {"seed 1\nseed 1", "`seed` must come before"},
        {"seed -1", "not `-1`"},
        {"step\nsaved gold 1", "`saved` must come before"},
        {"step\n restore {\"format\": 1}", "play:2:21: `format` takes a text"},
        {"saved visits 1", "no saved variable `visits`"},
        {"saved name Bob", "written as in JSON"},
    };
    const auto program = programOf(gameOf(shop));
    for (const auto& each : cases) {
        VERIFY_CONTAINS(errorOf([&] { readPlay(Source("play", each.first), *program); }), each.second);
    }
}

void PlayFilesTest::aFileMayBeSavedOddly() {
    QCOMPARE(Trial(shop).traceOf("\uFEFF# Windows\r\n\ttap\treturn  \r\n  step  1"),
             "1 set visits 1, 1 pause street, 1 init shop");
}

void PlayFilesTest::aFailingLineEndsTheRun() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"expect gold > visits + gold",
         "play:1: Expected `gold > visits + gold`, but gold is 3, visits is 0."},
        {"expect-stack shop", "play:1: Expected the stack shop, but the stack is street."},
        {"expect-stack", "play:1: Expected the game to be over, but the stack is street."},
        {"step-until shop", "play:1: `shop` did not come on top within 100000 steps: the stack is street."},
        {"set gold = 1 / visits", "play:1: A number is divided by zero."},
        {"write gold = 1\n\nwrite gold = 1 / 0\nstep", "play:3: A number is divided by zero."},
        {"expect price == 2", "play:1: Neither the game nor any loop on the stack has the variable `price`."},
    };
    for (const auto& [lines, failure] : cases) {
        Trial trial(shop);
        QCOMPARE(trial.play(lines + "\nquit"), failure);
        QCOMPARE(trial.news(), "0 init street");
    }
    QCOMPARE(Trial(shop).play("tap Q\nstep-until shop"),
             "play:2: `shop` did not come on top: the game is over.");
}

void PlayFilesTest::onlyExpectationsCountAfterTheEnd() {
    QCOMPARE(
        Trial(shop).play("quit\nset gold = 0\ntap Enter\nstep-until shop\nexpect gold == 3\nexpect false"),
        "play:6: Expected `false`, but it is false.");
}

void PlayFilesTest::savedValuesAreRestoredWhereTheyFit() {
    const Trial trial(shop, {.saved = {{"gold", 50}, {"name", 1}, {"visits", 1}, {"gone", true}}});
    QVERIFY(trial.run.variables().saved() == (SavedValues{{"gold", 9}, {"name", ""}}));
    QCOMPARE(toText(trial.run.variables().evaluate("visits")), "0");
}

void PlayFilesTest::aRecordingRepeatsItsRun() {
    const auto program = programOf(gameOf(shop));
    const RunOptions withBody =
        Puppet::with({.update =
                          [](Services& loop) {
                              if (loop.random() < 0.1) loop.signal("pulled in");
                          },
                      .event = [](Services& loop, const InputEvent& input) { loop.log(lineOf(input)); }});
    const SavedValues saved = {{"gold", 7}, {"name", " Zoë \"Z\"\n"}};
    for (unsigned seed = 0; seed < 50; ++seed) {
        Recorder recorder({.seed = seed, .saved = saved});
        Trial original(program,
                       {.seed = seed, .saved = saved, .bodies = withBody.bodies, .observers = {&recorder}});
        playWildly(original.run, seed);
        if (seed % 2 == 0) original.run.quit();

        const Play play = readPlay(Source("recording", playLines(recorder.play())), *program);
        Trial replay(program, {.seed = play.seed.value(), .saved = play.saved, .bodies = withBody.bodies});
        QCOMPARE(replay.play(play), "");
        VERIFY_CONTAINS(original.log.trace, "Zoë");
        QCOMPARE(replay.log.trace, original.log.trace);
        QCOMPARE(replay.run.hash(), original.run.hash());
    }
}

void PlayFilesTest::theHashCoversTheState() {
    const std::array plays{"",
                           "step",
                           "step 2",
                           "press A\nstep",
                           "mouse 1 2\nstep",
                           "set gold = 1",
                           "set name = 'x'",
                           "tap Enter\nstep",
                           "tap Enter\nstep\nset price = 1",
                           "quit"};
    std::set<std::uint64_t> hashes;
    for (const char* lines : plays) {
        Trial trial(shop);
        trial.play(lines);
        hashes.insert(trial.run.hash());
    }
    QCOMPARE(hashes.size(), plays.size());
}

QTEST_APPLESS_MAIN(PlayFilesTest)
#include "play_files_test.moc"
