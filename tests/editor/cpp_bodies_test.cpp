// C++ bodies in the editor. What replaces the editor's process is tested in embed/installed_test.cpp.

#include <atomic>
#include <filesystem>
#include <thread>

#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QUndoStack>

#include "editor/document/open_scripts.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/scripts/cpp_source.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/window/cpp_menu.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/games.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

namespace {

constexpr std::string_view walkGame = R"("start": "road", "loops": [
    {"id": "road", "body": "walker", "position": [0, 0],
     "transitions": [{"on": {"signal": "arrived"}, "do": "replace", "to": "inn"}]},
    {"id": "inn", "position": [260, 0], "transitions": [{"on": {"key": "Q"}, "do": "quit"}]}])";

/// Arrives in step 20.
class Walker final : public Body {
    void init(Services& loop) override { hero_ = &loop.world().spawn({}); }
    void update(Services& loop, double /*dt*/) override {
        if (++hero_->x == 20) loop.signal("arrived");
    }
    Object* hero_ = nullptr;
};

/// Calls a function in each update, with the number of that update.
class Counting final : public Body {
public:
    using Update = std::function<void(Services&, int)>;
    explicit Counting(Update each) : each_(std::move(each)) {}

private:
    void update(Services& loop, double /*dt*/) override { each_(loop, ++count_); }
    Update each_;
    int count_ = 0;
};

struct BodyDebugger final : RunObserver {
    explicit BodyDebugger(const Counting::Update& update)
        : debugger({compile(gameOf(walkGame))}, 0, *this,
                   {{"walker", [update] { return std::make_unique<Counting>(update); }}}) {}

    void step(int count) {
        for (int i = 0; i < count; ++i) debugger.stepForward();
    }
    void finishWork() {
        while (debugger.isBusy()) debugger.work();
    }
    void seek(std::int64_t step) {
        debugger.seek(step);
        finishWork();
    }

    Debugger debugger;
};

class CppEditor : public EditorDriver {
public:
    CppEditor() : EditorDriver(walkGame) {}

    QString text(const QString& label) const { return find<QLabel>(label)->text(); }
    const ScriptPane& pane() const { return *find<ScriptPane>("scriptPane"); }
    QString place() const { return pane().path() + ':' + QString::number(pane().line()); }
    void write(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        writeFile(path(name), bytes);
    }
};

}  // namespace

class CppBodiesTest : public QObject {
    Q_OBJECT

private slots:
    void linkedBodiesPlayStopGoBackAndAreTested() {
        const CppEditor editor;
        editor.window().cpp().link({.bodies = {{"walker", makeBody<Walker>}}});
        editor.click(editor.bodyOf("inn"));
        editor.press("F9 F5");
        EVENTUALLY(editor.text("position") == "Paused · step 20");
        editor.press("Ctrl+T");
        EVENTUALLY(editor.text("testSummary").startsWith("1 of 1 passed"));
        editor.press("Shift+F10");
        EVENTUALLY(editor.text("position") == "Paused · step 19");
        QCOMPARE(editor.canvas().emphasis().stack, std::vector<std::size_t>{0});
        QCOMPARE(editor.text("playMessage"), "");
    }

    void aBodyThatDoesNotRepeatIsReportedWithItsFirstStep() {
        int shared = 0;
        const Counting::Update logs = [&](Services& loop, int count) {
            if (count >= 7) loop.log(std::to_string(++shared));
        };
        const Counting::Update moves = [&](Services& loop, int count) {
            if (count >= 7) loop.world().spawn({++shared * 1.0, 0, 1, 1});
        };
        for (const Counting::Update& update : {logs, moves}) {
            BodyDebugger game(update);
            game.step(10);
            game.seek(6);
            QCOMPARE(game.debugger.repeatStatus(), "");
            game.seek(9);
            VERIFY_CONTAINS(game.debugger.repeatStatus(), "step 7, in `road`,");
            game.seek(3);
            game.debugger.goLive();
            QCOMPARE(game.debugger.repeatStatus(), "");
        }
    }

    void bodiesRunOneAtATimeAndNeverBehindALivePlay() {
        std::atomic<int> calls = 0;
        std::atomic<int> inside = 0;
        std::atomic<bool> hasOverlapped = false;
        BodyDebugger game([&](Services& /*loop*/, int /*count*/) {
            ++calls;
            if (++inside > 1) hasOverlapped = true;
            std::this_thread::yield();
            --inside;
        });
        game.step(700);
        game.debugger.machine().snapshots().waitUntilIdle();
        QCOMPARE(calls, 700);
        for (const int step : {690, 600, 300, 650, 100}) game.seek(step);
        game.debugger.machine().snapshots().waitUntilIdle();
        QVERIFY(!hasOverlapped);
        QCOMPARE(game.debugger.repeatStatus(), "");
    }

    void aKeptPlayIsResumedNoFurtherThanAsked() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("kept.play");
        int furthest = 0;
        const Counting::Update update = [&](Services& loop, int count) {
            furthest = std::max(furthest, count);
            if (loop.held("Space")) loop.world().spawn({loop.random() * 100, 0, 1, 1});
        };
        BodyDebugger first(update);
        first.debugger.keepPlayIn(path.toStdString());
        first.step(9);
        first.seek(4);
        first.debugger.give(Input::press(*keyNamed("Space")));
        first.step(3);
        const std::uint64_t hash = first.debugger.run().hash();
        first.step(1);

        furthest = 0;
        BodyDebugger second(update);
        second.debugger.resume(Source("kept", bytesOf(path).toStdString()), 8);
        second.finishWork();
        QCOMPARE(second.debugger.run().hash(), hash);
        QCOMPARE(furthest, 8);
        QCOMPARE(second.debugger.machine().length(), 9);
    }

    void f4OpensTheSourceAndAddsNoScript() {
        const CppEditor editor;
        editor.click(editor.bodyOf("road"));
        editor.press("F4");
        QVERIFY(editor.text("scriptBlank").contains("“walker”"));

        editor.write("main.cpp", "\nBodies bodies{{\"walker\", makeBody<game::Hiker>}};\n");
        editor.press("F4");
        QCOMPARE(editor.place(), "main.cpp:2");
        editor.write("code/hiking.hpp", "class Hiker;\n\nclass Hiker : public Body {};\n");
        editor.write("build/CMakeCache.txt", "");
        editor.write("build/walker.cpp", "");
        editor.press("F4");
        QCOMPARE(editor.place(), "code/hiking.hpp:3");
        editor.write("src/loops/walker.cpp", "int i;\n");
        editor.press("F4 Ctrl+/");
        QCOMPARE(*editor.document().scripts().bytesOf("src/loops/walker.cpp"), "// int i;\n");
        QVERIFY(editor.document().history().isClean());

        editor.press("Ctrl+E Ctrl+A F4");
        QCOMPARE(editor.loop("road").script, "");
        QVERIFY(!editor.loop("inn").script.empty());
    }

    void editingTheSourceOffersARebuildOnce() {
        const CppEditor editor;
        editor.write("CMakeLists.txt", "loopgraph::player");
        editor.write("walker.cpp", "int i;\n");
        std::filesystem::last_write_time(
            editor.path("walker.cpp").toStdString(),
            std::filesystem::last_write_time("/proc/self/exe") - std::chrono::hours(1));
        editor.window().cpp().link({.bodies = {{"walker", makeBody<Walker>}}});
        editor.click(editor.bodyOf("road"));
        editor.press("F4");
        QCOMPARE(editor.notices(), "");
        editor.press("Ctrl+/");
        EVENTUALLY(editor.notices().contains("The C++ has changed"));
        editor.clickButton("Not Now");
        editor.press("End Space");
        QCOMPARE(editor.notices(), "");
        editor.press("F5");
        EVENTUALLY(editor.notices().contains("The C++ has changed"));
    }

    void aRenameShowsWhereTheSourceHasTheOldName() {
        const CppEditor editor;
        editor.write("src/walker.cpp",
                     "// The road.\nauto a = \"roads\";\nbool b = loop.id() == \"road\";\n");
        editor.click(editor.bodyOf("road"));
        editor.press("F2");
        editor.type("walker");
        editor.press("Return");
        EVENTUALLY(editor.notices().contains("`road` may still be used in src/walker.cpp:3."));
        editor.clickButton("Show");
        QCOMPARE(editor.place(), "src/walker.cpp:3");
        editor.clickButton("Leave");

        editor.write("main.cpp", "Bodies bodies{{\"walker\", makeBody<Walker>}};\n");
        editor.write("tests/walk.play", "expect-stack walker\n");
        editor.click(editor.bodyOf("walker"));
        editor.press("F2");
        editor.type("lane");
        editor.press("Return");
        EVENTUALLY(editor.notices().contains("`walker` is still used in tests/walk.play:1."));
    }

    void buildingWaitsForTheUserAndItsErrorsLeadToTheirLines() {
        const CppEditor editor;
        editor.write("my code/walker.cpp", "\n\nint broken = ;\n");
        editor.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
            project(game NONE)  # It stands for one that links loopgraph::player.
            add_custom_target(game-editor c++ -fsyntax-only "${PROJECT_SOURCE_DIR}/my code/walker.cpp"))");
        editor.window().files().open(editor.document().path());
        EVENTUALLY(editor.notices().contains("trust the project"));
        editor.press("F5 Shift+F5");
        QVERIFY(!QFile::exists(editor.path("build")));

        editor.clickButton("Build and Open");
        EVENTUALLY(editor.notices().contains("The build has failed"));
        auto* output = editor.find<QListWidget>("buildOutput");
        QVERIFY(output->currentItem() && output->currentItem()->text().startsWith("my code/walker.cpp:3"));
        QTest::mouseClick(output->viewport(), Qt::LeftButton, {},
                          output->visualItemRect(output->currentItem()).center());
        QCOMPARE(editor.place(), "my code/walker.cpp:3");
        QVERIFY(!sourceLineIn("../game.loops.json:1: error", editor.path("my code")));
    }
};

QTEST_MAIN(CppBodiesTest)
#include "cpp_bodies_test.moc"
