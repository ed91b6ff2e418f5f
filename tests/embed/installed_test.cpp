// Other people's projects, built against an installed copy that has been moved since.

#include <QDirIterator>
#include <QRegularExpression>

#include "core/disk/game_file.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/running.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// Empty if the line of sh succeeds; else the last that it has printed.
std::string failureOf(const std::string& line, const std::string& folder) {
    QProcess shell;
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.setWorkingDirectory(QString::fromStdString(folder));
    shell.start("sh", {"-ec", QString::fromStdString(line)});
    const bool succeeds =
        shell.waitForFinished(-1) && shell.exitStatus() == QProcess::NormalExit && shell.exitCode() == 0;
    return succeeds ? "" : concat("It has failed: ", shell.readAll().right(700).toStdString());
}

#define VERIFY_RUNS(line, folder)                            \
    do {                                                     \
        const std::string failure = failureOf(line, folder); \
        QVERIFY2(failure.empty(), failure.c_str());          \
    } while (false)

/// Every file beneath it, with its bytes.
std::map<std::string, std::string> contentsOf(const ScratchFolder& folder) {
    std::map<std::string, std::string> files;
    QDirIterator each(QString::fromStdString(folder.path()),
                      QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
    while (each.hasNext()) {
        const std::string path = each.next().toStdString();
        files[path] = each.fileInfo().isDir() ? "" : readBytes(path);
    }
    return files;
}

/// Unoptimised, to compile fast. A sanitized library needs the same flags of those who link it.
const std::string configure =
    "cmake -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS='" BUILD_FLAGS " -O0 -Wall -Wextra -Werror'";

const std::string findLibrary = R"sh(export PKG_CONFIG_PATH="$(find "$PWD/tool" -name pkgconfig)"
    export LD_LIBRARY_PATH="$PKG_CONFIG_PATH/.."
    )sh";

}  // namespace

class InstalledTest : public QObject {
    Q_OBJECT

    ScratchFolder home_;

private slots:
    void initTestCase() {
        VERIFY_RUNS("cmake --install '" BUILD_FOLDER
                    "' --component Unspecified --prefix \"$PWD/first\"; mv first tool",
                    home_.path());
    }

    void eachHeaderStandsAloneAndOnlyTheWidgetsNeedsQt() {
        VERIFY_RUNS(R"(for header in loopgraph/*; do
            [ "$header" = loopgraph/game_widget.hpp ] || echo "#include <$header>" | c++ -std=c++20 -I. -fsyntax-only -xc++ -
        done)",
                    home_.path("tool/include"));
    }

    void theCExampleBuildsWithPkgConfigAndPlays() {
        VERIFY_RUNS(findLibrary + R"sh(cp -r tool/share/loopgraph/embedding/c guess; cd guess
            eval "cc -std=c99 -Wall -Wextra -Wpedantic -Werror main.c $(pkg-config --cflags --libs loopgraph) -o guess )sh" BUILD_FLAGS
                                  R"sh("
            printf '%s\n' play 3 9 7 quit | LD_LIBRARY_PATH= ./guess 7 >out
            ../tool/bin/loopgraph run . --play guess.play
            nm -D --defined-only "$LD_LIBRARY_PATH/libloopgraph.so" | cut -d' ' -f3 | sort >exported
            grep -oE '^[a-z].* (lg_[a-zA-Z]+)\(' ../tool/include/loopgraph/loopgraph.h | grep -v ^typedef |
                grep -oE 'lg_[a-zA-Z]+\($' | tr -d '(' | sort | diff - exported)sh",
                    home_.path());
        VERIFY_CONTAINS(
            readBytes(home_.path("guess/out")),
            "Lower.\nFrom 1 to 20? Tries left: 3.\nThat is it.\nRounds won: 1.\n  Play\n  Forget my wins\n");
    }

    void whatOnlyPlaysDoesNotNeedTheChecksLibrary() {
        VERIFY_RUNS(
            findLibrary + R"(readelf -d "$LD_LIBRARY_PATH/libloopgraph.so" tool/bin/loopgraph-player >needs
            grep sqlite needs; ! grep libbdd needs)",
            home_.path());
    }

    void theLoveExamplePlaysAndScriptsRunBesideLuaJit() {
        if (QByteArray(BUILD_FLAGS).contains("sanitize")) QSKIP("LÖVE cannot load a sanitized library.");
        const std::string folder = home_.path("dash");
        VERIFY_RUNS("cp -r tool/share/loopgraph/embedding/love dash", home_.path());
        home_.write("dash/title.lua", "function init() log(_VERSION, (pcall(error))) end");
        Game game = loadGame(findGameFile(folder));
        Loop title = game.loops[0];
        title.script = "title.lua";
        game.loops.set(0, title);
        saveGame(findGameFile(folder), game);

        Running love(
            {"-c", QString::fromStdString(findLibrary + "cd dash; exec love .")},
            {"-C", QString::fromStdString(home_.path()), "XDG_DATA_HOME=" + QString::fromStdString(folder)},
            "/bin/sh");
        const auto records = [&](std::string_view words) {
            const auto holds = [&] {
                return whatIsMissing(
                           unlessFileError([&] { return readBytes(folder + "/dash.play"); }).value_or(""),
                           words)
                    .empty();
            };
            return QTest::qWaitFor(holds, patience);
        };
        QVERIFY2(records("Lua 5.4"), qPrintable(love.output() + love.messages()));
        QVERIFY(love.gets("key Return") && records("init meadow"));
        QVERIFY(love.gets("key F5 keydown Right"));
        const bool wins = records("init cave");
        QVERIFY(love.gets("keyup Right key F9") && wins && records("\nrestore "));
        love.signal(SIGTERM);
        QCOMPARE(love.status(), 0);
        VERIFY_RUNS("../tool/bin/loopgraph run . --play dash.play", folder);
    }

    void aNewGameBuildsAndPlaysAndTakesNewLoops() {
        const std::string game = home_.path("my game");
        VERIFY_RUNS(
            "tool/bin/loopgraph new --cpp 'my game'; tool/bin/loopgraph add-loop 'my game' time --cpp",
            home_.path());
        VERIFY_RUNS(configure +
                        "; cmake --build build -j2; ctest --test-dir build --output-on-failure "
                        "--no-tests=error; build/game-editor --version",
                    game);

        Running played({"--trace"}, {}, game + "/build/game");
        QVERIFY(played.gets("key Return"));
        QVERIFY(played.prints("init meadow"));
        // Only the C++ can walk into a pit.
        QVERIFY(played.gets("keydown Right"));
        const bool falls = played.prints("set lives 2");
        QVERIFY(played.gets("keyup Right") && falls);
        played.signal(SIGTERM);
        QCOMPARE(played.status(), 0);

        Game changed = loadGame(findGameFile(game));
        changed.start = "time";
        saveGame(findGameFile(game), changed);
        Running added({"--trace", "--frames", "2"}, {}, game + "/build/game");
        QCOMPARE(added.status(), 0);
        QVERIFY(added.output().contains("init time"));
        QVERIFY2(!added.messages().contains("no body"), qPrintable(added.messages()));
        Running failing({"--test"}, {"DISPLAY="}, game + "/build/game");
        QCOMPARE(failing.status(), 1);
        QVERIFY(failing.output().startsWith("FAILED: "));
    }

    void theEditorBuildsAnOlderProjectAndComesBackFromACrash() {
        const std::string game = home_.path("old game");
        const QString folder = QString::fromStdString(game);
        // As release 1 wrote it, without loopgraph_add_editor().
        home_.write("old game/CMakeLists.txt",
                    "cmake_minimum_required(VERSION 3.22)\nproject(game CXX)\n"
                    "set(CMAKE_CXX_FLAGS \"" BUILD_FLAGS
                    "\")\n"
                    "find_package(loopgraph REQUIRED COMPONENTS player)\n"
                    "add_executable(game main.cpp)\ntarget_link_libraries(game PRIVATE loopgraph::player)\n");
        home_.write("old game/main.cpp", R"(#include <cstdlib>
            #include <loopgraph/player.hpp>
            struct Fragile : loopgraph::Body {
                int steps = 0;
                void update(loopgraph::Services& loop, double) override {
                    if (++steps == 20) std::abort();
                }
            };
            int main(int argc, char** argv) {
                return loopgraph::runPlayer(argc, argv, {{"fragile", loopgraph::makeBody<Fragile>}});
            })");
        const std::string file = game + "/game.loops.json";
        saveGame(file,
                 gameOf(R"("start": "a", "loops": [{"id": "a", "body": "fragile", "position": [0, 0]}])"));

        Running editor({folder, "--trace"},
                       {"XDG_DATA_HOME=" + folder, "XDG_CONFIG_HOME=" + folder, "TMPDIR=" + folder},
                       home_.path("tool/bin/loopgraph-editor"));
        const auto says = [&](const QString& words, int times) {
            return QTest::qWaitFor([&] { return editor.messages().count(words) == times; }, 10 * patience);
        };
        // An edit that is not saved, which renames the loop.
        QVERIFY(editor.gets("key ctrl+a F2 ctrl+a b Return ctrl+shift+b"));
        QVERIFY(says("Built with the game's C++", 1));
        QVERIFY(editor.gets("key F5"));
        const QString crash = "“b” crashed in step 20, in update, at main.cpp:6: Aborted. The play is back";
        QVERIFY2(says(crash, 1), qPrintable(editor.messages()));
        // One step is all that it takes to crash again.
        QVERIFY(editor.gets("key F10"));
        QVERIFY2(says(crash, 2), qPrintable(editor.messages()));
        QCOMPARE(loadGame(file).loops[0].shownName(), "a");
    }

    void theSdlExamplePlaysWithoutQt() {
        const std::string example = home_.path("rain");
        VERIFY_RUNS("cp -r tool/share/loopgraph/embedding/sdl2 rain; cd rain;" + configure +
                        " -DCMAKE_PREFIX_PATH=\"$PWD/../tool\" -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON;"
                        "cmake --build build -j2; ldd build/rain >needs; grep SDL2 needs; ! grep Qt needs",
                    home_.path());
        Running rain({}, {"SDL_RENDER_DRIVER=software", "SDL_FRAMEBUFFER_ACCELERATION=0"},
                     example + "/build/rain");
        QVERIFY(rain.gets("key Return"));
        QVERIFY(rain.prints("init shower"));
        QVERIFY(QTest::qWaitFor(
            [&] { return rain.output().contains(QRegularExpression("set (caught|missed) 1")); }, patience));
        QVERIFY(rain.gets("key Escape Down Return"));
        QVERIFY(rain.prints("resume title"));
        QVERIFY(rain.gets("key Down Return"));
        QCOMPARE(rain.status(), 0);
        QVERIFY(rain.output().endsWith("over\n"));
    }

    void theManualsExamplesCompile() {
        const QString page = QString::fromStdString(readBytes(sourcePath("docs/embedding.md")) +
                                                    readBytes(sourcePath("docs/cpp-bodies.md")));
        std::string sources;
        int count = 0;
        for (const auto& example : QRegularExpression("(?s)```cpp\n(.*?)```").globalMatch(page)) {
            sources += concat(" ", ++count, ".cpp");
            home_.write(concat("manual/", count, ".cpp"), example.captured(1).toStdString());
        }
        QVERIFY(count >= 3);
        home_.write("manual/CMakeLists.txt",
                    concat("cmake_minimum_required(VERSION 3.22)\nproject(manual "
                           "CXX)\nfind_package(loopgraph REQUIRED)\n"
                           "add_library(manual OBJECT",
                           sources, ")\ntarget_link_libraries(manual loopgraph::player)\n"));
        VERIFY_RUNS(configure + " -DCMAKE_PREFIX_PATH=\"$PWD/../tool\"; cmake --build build -j2",
                    home_.path("manual"));
    }

    void aRefusedLoopChangesNothing() {
        const ScratchFolder folder;
        QCOMPARE(Call({"new", "--cpp", folder.path()}).finish(), 0);
        QCOMPARE(Call({"add-loop", folder.path(), "boss_fight", "--cpp"}).finish(), 0);
        folder.write("src/loops/mine.cpp", "mine");
        const auto refuses = [&](const std::string& name, std::string_view words) {
            const auto before = contentsOf(folder);
            Call call({"add-loop", folder.path(), name, "--cpp"});
            QCOMPARE(call.finish(), 2);
            VERIFY_CONTAINS(call.err, words);
            QVERIFY(contentsOf(folder) == before);
        };
        refuses("1st", "`1st` cannot be an id");
        refuses("a\"; evil(); //", "cannot be an id");
        refuses("class", "keyword of C++");
        refuses("Meadow", "letter case");
        refuses("stage", "registers `\"stage\"`");
        refuses("bossFight", "registers `BossFightLoop`");
        refuses("mine", "mine.cpp: It is there already");
        folder.write("CMakeLists.txt", "add_executable(game src/main.cpp)\n");
        refuses("fine", "Put this back: # `loopgraph add-loop --cpp` lists");

        const auto before = contentsOf(folder);
        QCOMPARE(Call({"new", "--cpp", folder.path()}).finish(), 2);
        QVERIFY(contentsOf(folder) == before);
    }

    void aLuaGameGetsItsProjectWithItsFirstCppLoopAndKeepsItsLineBreaks() {
        const ScratchFolder folder;
        QCOMPARE(Call({"new", folder.path()}).finish(), 0);
        QCOMPARE(Call({"add-loop", folder.path(), "first", "--cpp"}).finish(), 0);
        const std::string main = folder.path("src/main.cpp");
        writeAtomically(main, QByteArray::fromStdString(readBytes(main)).replace("\n", "\r\n").toStdString());
        QCOMPARE(Call({"add-loop", folder.path(), "_2nd", "--cpp"}).finish(), 0);
        VERIFY_CONTAINS(readBytes(main),
                        "<FirstLoop>;\r\n    bodies[\"_2nd\"] = loopgraph::makeBody<Loop2nd>;\r\n");
    }
};

QTEST_GUILESS_MAIN(InstalledTest)
#include "installed_test.moc"
