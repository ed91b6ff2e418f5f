#include <QTest>

#include "tests/cli/call.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class OutputFilesTest : public QObject {
    Q_OBJECT

private:
    /// Plays one frame. Gives the refusal, or nothing if all went well.
    std::string play(const char* option, const char* file, const char* more = "--trace") const {
        Call call({programPath("loopgraph-player"), folder_.path("g.loops.json"), "--frames", "1", option,
                   folder_.path(file), more},
                  R"(shift; XDG_DATA_HOME=${2%/*}/data exec "$@")");
        const int status = call.finish();
        return status == 0 ? "" : concat(status, " ", call.err);
    }

    ScratchFolder folder_;

private slots:
    void initTestCase() {
        folder_.write("g.loops.json", R"({"format": "loopgraph", "version": 1, "id": "g", "start": "a",
                                          "loops": [{"id": "a", "home": true, "script": "a.lua"}]})");
        folder_.write(
            "a.lua",
            R"(function later() gfx.image("title.png", 0, 0) gfx.image("page" .. n .. ".png", 0, 0) end
                                  function shoot() log("shot") end)");
    }

    void leavesOtherFilesAlone() {
        folder_.write("tests/win.play", "seed 1\nstep 5\n");
        folder_.write("edited.play", "seed 1\nstep 5\nexpect-stack a\n");
        folder_.write("hero.png", readBytes(sourcePath("tests/world/assets/sheet.png")));
        QCOMPARE(play("--screenshot", "title.png"), "");
        QCOMPARE(play("--screenshot", "page1.png"), "");
        for (const auto& [option, file] : {std::pair{"--record", "a.lua"},
                                           {"--record", "tests/win.play"},
                                           {"--record", "edited.play"},
                                           {"--screenshot", "a.lua"},
                                           {"--screenshot", "hero.png"},
                                           {"--screenshot", "title.png"},
                                           {"--screenshot", "page1.png"}}) {
            const std::string before = readBytes(folder_.path(file));
            const std::string refusal = play(option, file);
            QVERIFY2(refusal.starts_with("2 "), file);
            VERIFY_CONTAINS(refusal, "--force");
            QCOMPARE(readBytes(folder_.path(file)), before);
        }
        QCOMPARE(play("--record", "edited.play", "--force"), "");
        QVERIFY(readBytes(folder_.path("edited.play")).find("expect") == std::string::npos);
    }

    void replacesItsOwnEarlierOutput() {
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(play("--record", "run.play"), "");
            QCOMPARE(play("--screenshot", "shot.png"), "");
        }
    }
};

QTEST_GUILESS_MAIN(OutputFilesTest)
#include "output_files_test.moc"
