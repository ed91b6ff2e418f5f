// What users made with earlier releases still works. See README.md here.

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/disk/game_file.hpp"
#include "core/disk/preferences_file.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/problems.hpp"
#include "loopgraph/engine.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/running.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::string_literals;

void runProgramOfRelease1(const std::string& folder);

namespace {

const std::string first = sourcePath("tests/compatibility/release_1");
const std::string second = sourcePath("tests/compatibility/release_2");

}  // namespace

class ReleasesTest : public QObject {
    Q_OBJECT

private slots:
    void theGameOpensWhole() {
        const std::string path = findGameFile(first);
        const Game game = loadGame(path);
        QVERIFY(findProblems(game, GameFolder(path)).empty());
        QCOMPARE(writeGame(game), readBytes(path));
    }

    void thePlayFileAndTheScriptGiveTheSameTrace() {
        Call run({"run", first, "--play", first + "/all.play", "--trace"});
        QVERIFY2(run.finish() == 0, run.err.c_str());
        QCOMPARE(run.out, readBytes(first + "/all.trace"));
    }

    void theSaveAndTheStoreAreRead() {
        const ScratchFolder saves;
        for (const char* name : {"save.json", "store.sqlite"})
            saves.write(name, readBytes(first + "/save/" + name));
        std::string lines;
        const auto note = [&](std::string_view line) { lines += concat(line, "\n"); };
        Engine engine(first, {.saveFolder = saves.path(), .onTrace = note, .onWarning = note});
        QVERIFY(engine.get("best") == Value(std::int64_t{10}));
        QVERIFY(engine.get("hero") == Value("Zoë") && engine.get("brave") == Value(true));
        engine.choose("Play");
        engine.step();
        VERIFY_CONTAINS(lines, "lamp+2+0.5 true");
        QCOMPARE(saves.listing().find("damaged"), std::string::npos);
    }

    void aGameOfVersion2OpensWholeAndGivesTheSameTrace() {
        const std::string path = findGameFile(second);
        const Game game = loadGame(path);
        QVERIFY(findProblems(game, GameFolder(path)).empty());
        QCOMPARE(writeGame(game), readBytes(path));
        for (const char* name : {"/all", "/host"}) {
            Call run({"run", second, "--play", second + name + ".play", "--trace"});
            QVERIFY2(run.finish() == 0, run.err.c_str());
            QCOMPARE(run.out, readBytes(second + name + ".trace"));
        }
    }

    void recordingsReplayWithAndWithoutTheirBodies() {
        Call with({"test", second, second + "/recording.play", second + "/stand_in.play",
                   second + "/no_scripts.play"});
        QVERIFY2(with.finish() == 0, with.err.c_str());
        Call without({"test", second, second + "/recording.play", "--no-scripts"});
        QVERIFY2(without.finish() == 0, without.err.c_str());
    }

    void thePreferencesAndTheStoreOfRelease2AreRead() {
        const ScratchFolder saves;
        for (const char* name : {"save.sqlite", "preferences.json"})
            saves.write(name, readBytes(second + "/save/" + name));
        std::string lines;
        const auto note = [&](std::string_view line) { lines += concat(line, "\n"); };
        Engine engine(second, {.saveFolder = saves.path(), .onTrace = note, .onWarning = note});
        QVERIFY(engine.isFullScreen());
        QCOMPARE(engine.voices().at(0).style.volume, 0.3 * 0.3);
        for (const char* entry : {"New game", "Rest"}) {
            engine.choose(entry);
            engine.step();
        }
        VERIFY_CONTAINS(lines, R"(log "Dear Zoë")");
        const PreferencesFile file(saves.path(), note);
        QCOMPARE(file.preferences().sound, 70);
        QVERIFY(file.preferences().keys == (std::map<Key, Key>{{*keyNamed("Space"), *keyNamed("W")}}));
    }

    void theCProgramBuildsAndRestoresItsState() {
        const ScratchFolder folder;
        const std::string script =
            concat("cc -std=c99 -Wall -Wextra -Wpedantic -Werror " BUILD_FLAGS,
                   R"sh( "$1/program.c" -I "$2" "$3" -Wl,-rpath,"$(dirname "$3")" -o "$4" &&)sh",
                   R"( "$4" "$1" "$1/slot.state")");
        QStringList arguments{"-c"};
        for (const std::string& word :
             {script, "sh"s, second, sourcePath("core/include"), C_LIBRARY ""s, folder.path("program")})
            arguments << QString::fromStdString(word);
        Running program(arguments, {}, "/bin/sh");
        QVERIFY2(program.status() == 0, qPrintable(program.messages() + program.output()));
        QCOMPARE(program.output().toStdString(), readBytes(second + "/program.out"));
    }

    void aSaveWithACheckpointIsContinued() {
        const ScratchFolder saves;
        saves.write("save.sqlite", readBytes(second + "/save/save.sqlite"));
        std::string lines;
        const auto note = [&](std::string_view line) { lines += concat(line, "\n"); };
        Engine engine(second, {.saveFolder = saves.path(), .onTrace = note, .onWarning = note});
        engine.choose("Continue");
        engine.signal("leave");
        for (int step = 0; step < 72; ++step) engine.step();
        QVERIFY(engine.get("falls") == Value(std::int64_t{1}));
        QCOMPARE(lines,
                 "0 init title\n1 end title\n1 init map\n1 pause map\n1 init cave\n2 end cave\n2 resume map\n"
                 "3 say \"Zoë is back on day 2, with 2 gold.\"\n72 end map\n72 init title\n");
    }

    void theProgramRuns() {
        QCOMPARE(errorOf([] { runProgramOfRelease1(first); }), "");
    }

    void theCommandsHaveTheirFlags() {
        const QStringList calls =
            QString::fromStdString(readBytes(first + "/commands.txt")).split('\n', Qt::SkipEmptyParts);
        QVERIFY(!calls.empty());
        for (const QString& call : calls) {
            const QStringList words = call.section(':', 0, 0).split(' ');
            Running help(words.mid(1) << "--help", {}, words[0].toStdString());
            QCOMPARE(help.status(), 0);
            for (const QString& flag : call.section(':', 1).split(' ', Qt::SkipEmptyParts))
                QVERIFY2(help.output().contains(QRegularExpression("[ ,]" + flag + "[ ,\n]")),
                         qPrintable(call + ": " + flag));
        }
    }

    void theChecksJsonHasItsFields() {
        const ScratchFolder folder;
        Call check({"check", "--json",
                    folder.write("g.loops.json", R"({"format": "loopgraph", "version": 1, "start": "a",
            "loops": [{"id": "a", "transitions": [{"on": {"key": "A"}, "do": "push", "to": "a"}]}]})")});
        QCOMPARE(check.finish(), 1);
        const QJsonDocument report = QJsonDocument::fromJson(QByteArray::fromStdString(check.out));
        QVERIFY(report["complete"].isBool() && report["states"].isDouble());
        const QJsonObject finding = report["findings"][0].toObject();
        QCOMPARE(finding["code"].toString() + " " + finding["severity"].toString() + " " +
                     finding["loop"].toString(),
                 "stack-overflow error a");
        QVERIFY(finding["transition"].isDouble() && finding["message"].isString() &&
                finding["witness"].isString());
    }
};

QTEST_GUILESS_MAIN(ReleasesTest)
#include "releases_test.moc"
