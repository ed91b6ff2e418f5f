#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <sys/stat.h>

#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/version.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::string casePath(std::string_view name) {
    return sourcePath(concat("tests/cases/", name));
}

std::string templatePath(std::string_view name) {
    return sourcePath(concat("resources/templates/", name, gameFileSuffix));
}

ino_t identityOf(const std::string& path) {
    struct stat status {};
    stat(path.c_str(), &status);
    return status.st_ino;
}

const std::string mario = casePath("games/mario.loops.json");
const std::string unreadable = casePath("files/missing-comma.loops.json");
const std::string draft = casePath("files/misspelt-target.loops.json");

}  // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void helpAndVersionAreResults();
    void wrongCallsAreRefused();
    void anUnreadableGameIsPlacedAndLeftAlone();
    void aDraftIsNotPlayed();
    void outputThatFailsIsNoSuccess();
    void runPrintsOnlyTheTrace();
    void runTellsWhatWentWrong();
    void theSeedOptionWinsOverTheFile();
    void checkReportsProblems();
    void fmtRewritesOnlyWhatWouldChange();
    void layoutGivesEveryLoopAPosition();
    void newMakesAGameThatPassesEverything();
    void newOverwritesNothing();
    void testReportsFailuresAndUnfiredTransitions();
    void theTerminalTakesCommandsAndNumbers();
    void theTerminalTakesKeysSignalsAndInstructions();
    void theTerminalsTimersRunWithoutInput();
    void theTerminalSurvivesAnyGameAndInput();
};

void CommandsTest::helpAndVersionAreResults() {
    Call versionCall({"--version"});
    QCOMPARE(versionCall.finish(), 0);
    QCOMPARE(versionCall.out, concat("loopgraph ", version(), "\n"));
    Call help({"run", "--help"});
    QCOMPARE(help.finish(), 0);
    VERIFY_CONTAINS(help.out, "--play FILE");
}

void CommandsTest::wrongCallsAreRefused() {
    const std::vector<std::pair<std::vector<std::string>, std::string_view>> calls = {
        {{}, "Usage"},
        {{"chek", mario}, "Did you mean `check`?"},
        {{"run"}, "GAME is required"},
        {{"run", mario, "--fast"}, "--fast"},
        {{"run", mario, "--play"}, "--play"},
        {{"run", mario, "--play", "none.play"}, "none.play: Cannot read the file"},
        {{"run", mario, "--seed", "-1"}, "--seed needs a whole number"},
        {{"check", mario, "--seconds", "nan"}, "--seconds needs"},
        {{"check", mario, "--memory", "lots"}, "--memory needs"},
        {{"check", "none.loops.json"}, "none.loops.json: Cannot read the file"},
        {{"fmt", casePath("games")}, "This is a folder"},
        {{"test", mario}, "no play file"},
        {{"new", ""}, "folder"},
        {{"new", mario + "/game"}, "Cannot make the folder"},
        {{"new", mario + "/game", "--template", "racing"}, "racing"},
    };
    for (const auto& [arguments, words] : calls) {
        Call call(arguments);
        QCOMPARE(call.finish(), 2);
        QCOMPARE(call.out, "");
        VERIFY_CONTAINS(call.err, words);
    }
}

void CommandsTest::anUnreadableGameIsPlacedAndLeftAlone() {
    const ScratchFolder folder;
    const std::string path = folder.write("a.loops.json", readBytes(unreadable));
    for (const char* command : {"run", "check", "fmt", "test"}) {
        Call call({command, path});
        QCOMPARE(call.finish(), 2);
        QCOMPARE(call.out, "");
        QVERIFY2(call.err.starts_with(path + ":16:"), call.err.c_str());
    }
    QCOMPARE(readBytes(path), readBytes(unreadable));
}

void CommandsTest::aDraftIsNotPlayed() {
    for (const char* command : {"run", "test"}) {
        Call call({command, draft});
        QCOMPARE(call.finish(), 1);
        QCOMPARE(call.out, "");
        VERIFY_CONTAINS(call.err, draft + ": error: loop ");
    }
}

void CommandsTest::outputThatFailsIsNoSuccess() {
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"--version"}, {"check", mario, "--json"}, {"run", mario}}) {
        Call call(arguments, R"(exec "$@" >/dev/full)");
        QCOMPARE(call.finish(), 2);
        VERIFY_CONTAINS(call.err, "<stdout>: Cannot write: No space left");
    }
    const ScratchFolder folder;
    const Game endless =
        gameOf(R"("start": "a", "loops": [{"id": "a", "transitions": [{"do": "restart"}]}])");
    Call piped({"run", folder.write("a.loops.json", writeGame(endless)), "--play", "-", "--trace"},
               R"({ "$@"; echo "status $?" >&2; } | head -n 1)");
    piped.finish("step 100000000");
    QCOMPARE(piped.err, "<stdout>: Cannot write: Broken pipe.\nstatus 2\n");
}

void CommandsTest::runPrintsOnlyTheTrace() {
    Call traced({"run", mario, "--play", casePath("games/mario.warps.play"), "--trace"});
    QCOMPARE(traced.finish(), 0);
    QCOMPARE(traced.out, readBytes(casePath("games/mario.warps.trace")));
    QCOMPARE(traced.err, "");

    Call quiet({"run", mario, "--play", "-"});
    QCOMPARE(quiet.finish("signal nothing\nstep"), 0);
    QCOMPARE(quiet.out, "");
    VERIFY_CONTAINS(quiet.err, "warning: loop title: It has no signal `nothing`");
}

void CommandsTest::runTellsWhatWentWrong() {
    Call wrong({"run", mario, "--play", "-", "--trace"});
    QCOMPARE(wrong.finish("tap Enter\nstep\njump"), 2);
    QCOMPARE(wrong.out, "");
    VERIFY_CONTAINS(wrong.err, "<stdin>:3:1: ");

    Call failed({"run", mario, "--play", "-", "--trace"});
    QCOMPARE(failed.finish("expect-stack\ntap Enter\nstep"), 1);
    QCOMPARE(failed.out, "0 init title\n");
    VERIFY_CONTAINS(failed.err, "<stdin>:1: Expected");

    Call halted(
        {"run", casePath("rules/overflow.loops.json"), "--play", casePath("rules/overflow.halts.play")});
    QCOMPARE(halted.finish(), 1);
    VERIFY_CONTAINS(halted.err, "[stack-overflow]");
}

void CommandsTest::theSeedOptionWinsOverTheFile() {
    const auto hashOf = [](const std::string& lines, std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"run", mario, "--play", "-", "--hash"});
        Call call(options);
        call.finish(lines);
        return call.out;
    };
    QVERIFY(hashOf("").starts_with("hash ") && hashOf("").size() == 22);
    QCOMPARE(hashOf(""), hashOf("seed 0"));
    QVERIFY(hashOf("seed 1") != hashOf("seed 2"));
    QCOMPARE(hashOf("seed 1", {"--seed", "2"}), hashOf("seed 2"));
}

void CommandsTest::checkReportsProblems() {
    Call json({"check", draft, "--json", "--seconds", "0.5", "--memory", "64"});
    QCOMPARE(json.finish(), 1);
    const QJsonObject report = QJsonDocument::fromJson(QByteArray::fromStdString(json.out)).object();
    QCOMPARE(report["complete"], false);
    const QJsonObject finding = report["findings"].toArray().at(0).toObject();
    QCOMPARE(finding["code"], "unknown-loop");
    QCOMPARE(finding["severity"], "error");
    QVERIFY(finding["message"].isString() && finding["loop"].isString() && finding["transition"].isDouble());

    const std::string path = casePath("files/misspelt-field.loops.json");
    Call warned({"check", path});
    QCOMPARE(warned.finish(), 0);
    VERIFY_CONTAINS(warned.out, path + ": warning: ");
}

void CommandsTest::fmtRewritesOnlyWhatWouldChange() {
    const ScratchFolder folder;
    const std::string canonical = writeGame(loadGame(draft));
    const std::string path = folder.write("a.loops.json", "\uFEFF" + canonical);
    const ino_t original = identityOf(path);
    QCOMPARE(Call({"fmt", path, "--check"}).finish(), 1);
    QCOMPARE(Call({"fmt", path}, R"(ulimit -f 0; exec "$@")").finish(), 2);
    QCOMPARE(identityOf(path), original);

    QCOMPARE(Call({"fmt", path}).finish(), 0);
    QCOMPARE(readBytes(path), canonical);
    const ino_t rewritten = identityOf(path);
    QCOMPARE(Call({"fmt", path}).finish(), 0);
    QCOMPARE(identityOf(path), rewritten);
    QCOMPARE(folder.listing(), "a.loops.json");
}

void CommandsTest::layoutGivesEveryLoopAPosition() {
    const ScratchFolder folder;
    const Game game = gameOf(R"("loops": [{"id": "a", "position": [905, 905]}, {"id": "b"}])");
    const std::string path = folder.write("a.loops.json", writeGame(game));
    QCOMPARE(Call({"layout", path, "--keep"}).finish(), 0);
    QVERIFY(loadGame(path).loops[0] == game.loops[0] && loadGame(path).loops[1].position);
    QCOMPARE(Call({"layout", path}).finish(), 0);
    QVERIFY(loadGame(path).loops[0].position != game.loops[0].position);
}

void CommandsTest::newMakesAGameThatPassesEverything() {
    for (const char* name : {"blank", "arcade", "adventure", "story", "menus"}) {
        const ScratchFolder folder;
        QCOMPARE(Call({"new", folder.path("a/My game/"), "--template", name}).finish(), 0);
        const std::string path = folder.path("a/My game/My game.loops.json");
        QCOMPARE(loadGame(path).title, "My game");
        QCOMPARE(Call({"fmt", path, "--check"}).finish(), 0);
        QCOMPARE(Call({"test", folder.path("a/My game")}).finish(), 0);
        Call check({"check", path, "--json"});
        QCOMPARE(check.finish(), 0);
        VERIFY_CONTAINS(check.out, R"("findings": [])");
    }
}

void CommandsTest::newOverwritesNothing() {
    for (const char* name :
         {"game/game.loops.json", "game/other.loops.json", "game/tests/walkthrough.play"}) {
        const ScratchFolder folder;
        const std::string path = folder.write(name, "mine");
        Call call({"new", folder.path("game")});
        QCOMPARE(call.finish(), 2);
        VERIFY_CONTAINS(call.err, path);
        QCOMPARE(readBytes(path), "mine");
        QCOMPARE(loopgraph::filesIn(folder.path("game"), "").size(), 1U);
    }
}

void CommandsTest::testReportsFailuresAndUnfiredTransitions() {
    const ScratchFolder folder;
    const std::string game = folder.write("a.loops.json", readBytes(templatePath("arcade")));
    const std::string bad = folder.write("tests/bad.play", "choose New Game\nstep\nexpect lives == 0");
    const std::string good =
        folder.write("tests/good.play", "choose New Game\nsignal cleared\nstep-until cave");
    Call all({"test", game});
    QCOMPARE(all.finish(), 1);
    VERIFY_CONTAINS(all.out, concat("FAILED: ", bad, "\npassed: ", good, "\n"));
    VERIFY_CONTAINS(all.out, "never fired: loop cave, transition 1 (cleared): replace castle\n");
    VERIFY_CONTAINS(all.out, "2 of 17 transitions fired.");
    QCOMPARE(all.err, bad + ":3: Expected `lives == 0`, but lives is 3.\n");

    QCOMPARE(Call({"test", game, good}).finish(), 0);
    QCOMPARE(Call({"test", game, good, folder.write("wrong.play", "jump")}).finish(), 2);
    QCOMPARE(
        Call({"test", casePath("rules/overflow.loops.json"), casePath("rules/overflow.halts.play")}).finish(),
        1);
}

void CommandsTest::theTerminalTakesCommandsAndNumbers() {
    Call call({"run", templatePath("adventure")});
    QCOMPARE(call.finish("\uFEFF1\r\nTAKE  key\r\nn\nup"), 0);
    VERIFY_CONTAINS(call.out,
                    "  1. Begin\n  2. Quit\n\n== The shore ==\n[You carry nothing.]\nAn upturned boat");
    VERIFY_CONTAINS(call.out, "find an iron key.\n[You carry an iron key.]\n(has_key: true)\n");
    VERIFY_CONTAINS(call.out, "The key turns.\n\n== The lamp ==\n");
}

void CommandsTest::theTerminalTakesKeysSignalsAndInstructions() {
    Call call({"run", templatePath("arcade"), "--trace"});
    QCOMPARE(call.finish(
                 "new game\nesc\nresume\ndance\n2\n/jump\n/signal cleared\n/expect-stack title cave\n/expect "
                 "lives == 2\n"),
             0);
    VERIFY_CONTAINS(call.out, "== Paused ==");
    VERIFY_CONTAINS(call.out, "Nothing happens.");
    QVERIFY(call.out.ends_with(" over\n"));
    QCOMPARE(call.err, "<stdin>:1:1: `jump` is no instruction.\n");
    QCOMPARE(Call({"run", mario}).finish("/expect-stack game_over\n"), 1);
}

void CommandsTest::theTerminalsTimersRunWithoutInput() {
    const ScratchFolder folder;
    for (const std::string_view mode : wordsFor<TimingMode>) {
        const Game game = gameOf(concat(R"("start": "a", "timing": {"mode": ")", mode, R"("}, "loops": [
            {"id": "a", "transitions": [{"on": {"after": 0.15}, "say": "Time is up.", "do": "stay"}]}])"));
        Call call({"run", folder.write("a.loops.json", writeGame(game))});
        QVERIFY(call.waitFor("Time is up."));
        QCOMPARE(call.finish(), 0);
    }
}

void CommandsTest::theTerminalSurvivesAnyGameAndInput() {
    const ScratchFolder folder;
    const Game game = gameOf(
        R"("start": "a", "loops": [{"id": "a", "transitions": [{"say": "\u001b[2J", "do": "restart"}]}])");
    Call restless({"run", folder.write("a.loops.json", writeGame(game))});
    QCOMPARE(restless.finish("hello\n"), 0);
    QVERIFY(restless.out.starts_with(" [2J\n"));
    QCOMPARE(Call({"run", mario}).finish(std::string("\xFF\0\n/\xFF\n", 6)), 0);
    QCOMPARE(Call({"run", mario}, R"(exec "$@" </dev/zero)").finish(), 2);
}

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
