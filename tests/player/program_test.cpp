// loopgraph-player as its users start it, with real keys from the X server.

#include <csignal>

#include <QDir>
#include <QImage>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include "core/disk/disk.hpp"
#include "core/disk/save.hpp"
#include "core/model/text.hpp"
#include "core/model/version.hpp"
#include "tests/support/games.hpp"
#include "tests/support/running.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;
using test::patience;
using test::Running;

namespace {

QString example(const std::string& name) {
    return QString::fromStdString(test::sourcePath("resources/examples/" + name));
}

QString contentOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

}  // namespace

class ProgramTest : public QObject {
    Q_OBJECT

    test::ScratchFolder scratch_;
    QString folder_ = QString::fromStdString(scratch_.path());
    QString saves_ = "data/loopgraph/saves/counter";

    QString write(const QString& name, std::string_view text) const {
        return QString::fromStdString(scratch_.write(name.toStdString(), text));
    }

    QString game(std::string_view fields) const {
        return write(
            "counter.loops.json",
            concat(R"({"format": "loopgraph", "version": 1, "id": "counter", "start": "a", )", fields, "}"));
    }

    /// Adds one to a saved variable as it starts.
    QString counter() const {
        return game(R"("variables": [{"name": "runs", "initial": 0, "saved": true},
                                     {"name": "rank", "initial": 0, "saved": true}],
            "loops": [{"id": "a", "transitions": [{"on": {"start": true}, "set": ["runs += 1"], "do": "stay"}]}])");
    }

private slots:
    void initTestCase() { qputenv("XDG_DATA_HOME", scratch_.path("data").c_str()); }
    void cleanup() { QDir(folder_ + saves_).removeRecursively(); }

    void whatNeedsNoWindowNeedsNoDisplay_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        const QString mario = example("mario");
        const QString play = write("bad.play", "step\ntap Nothing\n");
        const QString draft = game(R"("loops": [])");
        QTest::newRow("help") << QStringList{"--help"} << 0 << "--screenshot";
        QTest::newRow("version") << QStringList{"--version"} << 0
                                 << QString::fromStdString(concat("loopgraph-player ", version()));
        QTest::newRow("no game") << QStringList{} << 2 << "GAME is required";
        QTest::newRow("unknown option") << QStringList{mario, "--fast"} << 2 << "--fast";
        QTest::newRow("bad number") << QStringList{mario, "--seconds", "nan"} << 2 << "`nan`";
        QTest::newRow("missing game")
            << QStringList{"lost.loops.json"} << 2 << "lost.loops.json: Cannot read";
        QTest::newRow("draft") << QStringList{draft} << 1 << "error:";
        QTest::newRow("bad play") << QStringList{mario, "--play", play} << 2 << "bad.play:2";
        QTest::newRow("no folder") << QStringList{mario, "--record", folder_ + "no/x"} << 2 << "Cannot write";
        const QString sound =
            write("sound.loops.json", readBytes(test::sourcePath("tests/cases/games/cloak.loops.json")));
        QTest::newRow("over the game") << QStringList{sound, "--record", sound} << 2 << "reads that file";
    }

    void whatNeedsNoWindowNeedsNoDisplay() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, words);
        Running player(arguments, {"-u", "DISPLAY"});
        QTEST(player.status(), "status");
        const QString said = player.status() == 0 ? player.output() : player.messages();
        QVERIFY2(said.contains(words), qPrintable(said));
    }

    void noDisplayOrOpenGlIsOneSentence_data() {
        QTest::addColumn<QStringList>("environment");
        QTest::addColumn<QString>("words");
        QTest::newRow("unset") << QStringList{"-u", "DISPLAY"} << "no display";
        QTest::newRow("no such display") << QStringList{"DISPLAY=nonsense"} << "`nonsense`";
        QTest::newRow("offscreen") << QStringList{"QT_QPA_PLATFORM=offscreen"} << "`offscreen`";
        QTest::newRow("no OpenGL") << QStringList{"QT_XCB_GL_INTEGRATION=none"} << "OpenGL";
    }

    void noDisplayOrOpenGlIsOneSentence() {
        QFETCH(QStringList, environment);
        QFETCH(QString, words);
        Running player({example("mario")}, environment);
        QCOMPARE(player.status(), 2);
        QVERIFY2(player.messages().contains(words), qPrintable(player.messages()));
        QCOMPARE(player.messages().count('\n'), 1);
    }

    void aRecordingOfRealKeysReplaysToTheSameTrace() {
        const QString recording = write("run.play", "");
        Running player({example("metroid"), "--trace", "--record", recording});
        QVERIFY(player.prints("0 init title"));
        QVERIFY(player.gets("key Return 1 1 Escape Down Return"));
        QVERIFY(player.prints("resume title"));
        player.signal(SIGINT);
        QCOMPARE(player.status(), 0);
        QVERIFY(player.output().contains("set morph true") && player.output().endsWith(" over\n"));
        QVERIFY(contentOf(recording).contains("choose Give up\n"));

        Running run({"run", example("metroid"), "--trace", "--play", recording}, {}, "loopgraph");
        Running again({example("metroid"), "--trace", "--play", recording});
        for (Running* replay : {&run, &again}) {
            QCOMPARE(replay->status(), 0);
            QCOMPARE(replay->output(), player.output());
        }
    }

    void aKeyThatTheServerRepeatsPausesOnce() {
        Running player({example("metroid"), "--trace"});
        QVERIFY(player.prints("0 init title"));
        QVERIFY(player.gets("key Return keydown Escape sleep 1.2 keyup Escape key Down Return"));
        QVERIFY(player.prints("resume title"));
        QCOMPARE(player.output().count("init pause"), 1);
        player.signal(SIGTERM);
        QCOMPARE(player.status(), 0);
    }

    void closingTheTerminalIsAQuit() {
        write("a.lua", R"(function init() log("visits", store.get("visits") or 0) end
            function finish() store.put("visits", (store.get("visits") or 0) + 1) end)");
        const QString path = game(R"("loops": [{"id": "a", "script": "a.lua"}])");
        for (const char* visits : {"visits 0", "visits 1"}) {
            Running player({path, "--trace"}, {"--default-signal=HUP"});
            QVERIFY(player.prints(visits));
            player.signal(SIGHUP);
            QCOMPARE(player.status(), 0);
        }
    }

    void theFirstStepIsSavedAndOneThatHaltsIsNot() {
        write("a.lua", R"(function init() vars.runs = vars.runs + 1 log(vars.runs, store.get("spent")) end
            function update() vars.runs = 50 store.put("spent", true) error("typo") end)");
        const QString path = game(R"("loops": [{"id": "a", "script": "a.lua"}],
            "variables": [{"name": "runs", "initial": 0, "scripted": true, "saved": true}])");
        for (const char* logged : {"1 nil", "2 nil"}) {
            Running player({path, "--trace", "--seconds", "30"});
            QCOMPARE(player.status(), 1);
            QVERIFY2(player.output().contains(logged), qPrintable(player.output()));
        }
    }

    void aRecordingOutlastsAKill() {
        const QString recording = write("killed.play", "");
        Running player({example("cloak"), "--record", recording});
        QVERIFY(player.gets("type west\n"));
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(recording).contains("command west\n"), patience);
        player.signal(SIGKILL);
        QCOMPARE(Running({"run", example("cloak"), "--play", recording}, {}, "loopgraph").status(), 0);
    }

    void finalTextStayToBeRead() {
        Running player({example("cloak"), "--trace"});
        QVERIFY(player.gets("type quit\n"));
        QVERIFY(player.prints("over"));
        QVERIFY(player.isRunning());
        QCOMPARE(QProcess::execute("xdotool", {"key", "Escape"}), 0);
        QCOMPARE(player.status(), 0);
    }

    void aHaltStaysOnShowAndFails() {
        Running player({game(R"("maxDepth": 1, "loops": [
            {"id": "a", "transitions": [{"on": {"start": true}, "do": "push", "to": "a"}]}])"),
                        "--trace"});
        QVERIFY(player.prints("error stack-overflow"));
        QVERIFY(player.gets("key Escape"));
        QCOMPARE(player.status(), 1);
        QVERIFY(player.messages().contains("loop a, transition 1"));
    }

    void aPlayFileEndsAsOnTheCommandLine() {
        Running passes(
            {example("mario"), "--trace", "--play", write("a.play", "step 2\nexpect-stack title\n")});
        Running fails({example("mario"), "--play", write("b.play", "step\nexpect-stack ending\n")});
        QCOMPARE(passes.status(), 0);
        QCOMPARE(passes.output(), "0 init title\n");
        QCOMPARE(fails.status(), 1);
        QVERIFY(fails.messages().contains("b.play:2: Expected"));
    }

    void framesComeEvenWhileTheGameWaitsAndAreSharp() {
        const QString shot = write("shot.png", "");
        Running player({example("cloak"), "--frames", "4", "--stats", "--screenshot", shot},
                       {"QT_SCALE_FACTOR=1.5"});
        QCOMPARE(player.status(), 0);
        const QJsonObject stats = QJsonDocument::fromJson(player.output().toUtf8()).object();
        QCOMPARE(stats["frames"].toInt(), 4);
        QCOMPARE(stats["steps"].toInt(), 1);
        QCOMPARE(QImage(shot).size(), QSize(1920, 1080));
        QVERIFY(QImage(shot).pixel(1919, 1079) != 0xff000000);
    }

    void secondsEndEvenAGameThatIsNeverSeen() {
        Running player(
            {game(R"("loops": [{"id": "a", "transitions": [{"on": {"start": true}, "do": "restart"}]}])"),
             "--seconds", "0.1", "--trace"});
        QCOMPARE(player.status(), 0);
        QVERIFY(player.output().endsWith(" over\n"));
    }

    void aSaveOutlivesAKillAndAReplayLeavesItAlone() {
        write(saves_ + "/save.json",
              R"({"format": "loopgraph-save", "version": 1, "variables": {"runs": 4}})");
        const auto runs = [&] {
            const Save save({(folder_ + saves_).toStdString()}, [](const std::string&) {});
            return toText(save.variables().at("runs"));
        };
        Running killed({counter()});
        QTRY_VERIFY_WITH_TIMEOUT(runs() == "5", patience);
        killed.signal(SIGKILL);
        killed.status();

        const QString recording = write("saved.play", "");
        QCOMPARE(Running({counter(), "--frames", "1", "--record", recording}).status(), 0);
        QCOMPARE(Running({counter(), "--frames", "1"}).status(), 0);
        Running replay({counter(), "--play", recording, "--trace"});
        QCOMPARE(replay.status(), 0);
        QVERIFY(replay.output().contains("set runs 6"));
        QVERIFY(runs() == "7");
    }

    void aSaveThatCannotBeWrittenIsTold() {
        Running player({counter(), "--frames", "1"}, {"XDG_DATA_HOME=" + write("file", "")});
        QCOMPARE(player.status(), 2);
        QVERIFY2(player.messages().contains("progress is not saved"), qPrintable(player.messages()));
    }
};

QTEST_GUILESS_MAIN(ProgramTest)
#include "program_test.moc"
