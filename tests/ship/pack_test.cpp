#include "editor/tools/pack/pack.hpp"

#include <filesystem>
#include <set>

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QImage>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTreeWidget>

#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "editor/tools/pack/published_game.hpp"
#include "editor/tools/pack/validation.hpp"
#include "tests/cli/call.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
namespace fs = std::filesystem;

namespace {

struct CallOutcome {
    int status;
    std::string output;
};

CallOutcome callPack(const std::string& game, const std::string& folder, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"pack", game, "-o", folder});
    Call call(more);
    const int status = call.finish();
    return {status, call.out + call.err};
}

/// Runs a launcher from the root folder. The loader lists what it loads.
CallOutcome play(const std::string& launcher, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{launcher};
    words.insert(words.end(), arguments.begin(), arguments.end());
    Call call(words,
              R"(shift; cd /; LD_DEBUG=files SDL_AUDIODRIVER=dummy QT_PLUGIN_PATH=/nowhere exec "$@")");
    const int status = call.finish();
    return {status, call.out + call.err};
}

std::string filesUnder(const std::string& folder) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) names.insert(entry.path().lexically_relative(folder));
    }
    return join(names, " ");
}

/// A game of one loop, in the folder `game`.
class Project : public ScratchFolder {
public:
    explicit Project(std::string_view script, std::string_view fields = R"("script": "main.lua")") {
        write("game/main.lua", script);
        write("game/art/hero.png", readBytes(sourcePath("tests/world/assets/sheet.png")));
        write("game/g.loops.json",
              concat(R"({"format": "loopgraph", "version": 1, "id": "g", "start": "a", "loops": [)",
                     R"({"id": "a", "home": true, )", fields, "}]}"));
    }

    CallOutcome pack(const std::vector<std::string>& more = {}) const {
        return callPack(path("game"), path("out"), more);
    }
};

/// The dialog of File > Export Game.
struct ExportDialogDriver {
    QPushButton* button() const {
        return dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
    }
    std::string messages() const { return dialog.findChild<QPlainTextEdit*>()->toPlainText().toStdString(); }
    QTreeWidgetItem* row(const QString& path) const {
        return dialog.findChild<QTreeWidget*>()->findItems(path, Qt::MatchExactly).value(0);
    }
    bool waitUntilIdle() const {
        return QTest::qWaitFor([&] { return button()->isEnabled() || !dialog.isVisible(); }, 60'000);
    }
    bool click() const {
        QTest::mouseClick(button(), Qt::LeftButton);
        return waitUntilIdle();
    }

    QDialog& dialog;
};

void exportFrom(EditorDriver& editor, const QString& folder,
                const std::function<void(const ExportDialogDriver&)>& work) {
    answerNextDialog([&](QWidget& widget) {
        const ExportDialogDriver driver{dynamic_cast<QDialog&>(widget)};
        driver.waitUntilIdle();
        // Until then, keys would go to the shortcuts of the editor's window.
        widget.activateWindow();
        static_cast<void>(QTest::qWaitForWindowActive(&widget));
        widget.findChild<QLineEdit*>("output")->setText(folder);
        work(driver);
        widget.close();
    });
    editor.find<QAction>("export-game")->trigger();
}

/// Runs a line of sh in that folder.
bool runIn(const std::string& folder, const std::string& line) {
    QProcess shell;
    shell.setWorkingDirectory(QString::fromStdString(folder));
    shell.setProcessChannelMode(QProcess::ForwardedChannels);
    shell.start("sh", {"-ec", QString::fromStdString(line)});
    return shell.waitForFinished(120'000) && shell.exitCode() == 0;
}

}  // namespace

class PackTest : public QObject {
    Q_OBJECT

private slots:
    void playsWhereverItIsMoved() {
        const Project project(R"(function init() sound.play("tone.ogg") end
                                 function draw() gfx.image("photo.jpg", 0, 0) gfx.text("Привет", 99, 99) end)");
        for (const char* asset : {"tone.ogg", "photo.jpg"})
            project.write(concat("game/", asset),
                          readBytes(sourcePath(concat("tests/world/assets/", asset))));
        QCOMPARE(project.pack().status, 0);
        const std::string shot = project.path("shot.png");
        const auto pictureBy = [&](const std::string& program, std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), {"--frames", "5", "--screenshot", shot});
            fs::remove(shot);
            const std::string loaded = play(program, arguments).output;
            return std::pair(QImage(QString::fromStdString(shot)), loaded);
        };
        const QImage expected = pictureBy(programPath("loopgraph-player"), {project.path("game")}).first;
        QVERIFY(!expected.isNull());

        const std::string moved = project.path("a: b; $5 [1] игра");
        fs::remove_all(project.path("game"));
        fs::rename(project.path("out"), moved);
        fs::create_symlink(moved + "/play", project.path("link"));
        const auto [picture, loaded] = pictureBy(project.path("link"), {});
        QCOMPARE(picture, expected);
        for (const char* file : {"lib/libQt6Core.so.6", "lib/liblua", "plugins/platforms/libqxcb.so"}) {
            VERIFY_CONTAINS(loaded, concat("calling init: ", moved, "/runtime/", file));
        }
        // This machine has them all, and its driver must get those.
        QVERIFY(loaded.find(concat("calling init: ", moved, "/runtime/spare")) == loaded.npos);

        // Unless its own is older.
        for (const fs::directory_entry& spare : fs::directory_iterator(moved + "/runtime/spare")) {
            if (!spare.path().filename().native().starts_with("libz.so.1+")) continue;
            fs::rename(spare, moved + "/runtime/spare/libz.so.1+10.1");
            break;
        }
        VERIFY_CONTAINS(play(moved + "/play", {"--version"}).output,
                        concat("calling init: ", moved, "/runtime/spare/libz.so.1+10.1/libz.so.1"));

        const std::string carried = filesUnder(moved + "/runtime");
        for (const char* name :
             {"libc.so", "libm.so", "ld-linux", "libGLX", "libGLdispatch", "_dri", "libbdd"})
            QVERIFY2(carried.find(name) == carried.npos, name);
        const std::string licences = readBytes(moved + "/licences/README.txt");
        for (const char* name :
             {"libQt6Gui.so.6", "libqxcb.so", "libSDL2-2.0.so.0", "Inter", "CLI11", "libharfbuzz", "libexpat",
              "libz.so", "libzstd", "libmodpbase64", "libvorbis"})
            VERIFY_CONTAINS(licences, name);
        QCOMPARE(readBytes(moved + "/licences/loopgraph.txt"), readBytes(sourcePath("LICENSE")));
        if (fs::exists("/etc/debian_version")) {
            QVERIFY(licences.find("No licence") == licences.npos);
            QVERIFY(fs::exists(moved + "/licences/common/LGPL-3"));
        }
    }

    void playsInAnyScriptWithoutIcuData() {
        const Project project(
            R"(function draw() gfx.image("картины/绿.png", 0, 0) gfx.text("Ἀθῆναι مرحبا", 9, 99) end)",
            R"("transitions": [{"on": {"command": "ИДТИ"}, "do": "replace", "to": "b"}]},
                                 {"id": "b", "home": true, "script": "main.lua")");
        project.write("game/картины/绿.png", readBytes(project.path("game/art/hero.png")));
        project.write("ход.play", "command идти\nstep 3\nexpect-stack b\n");
        QCOMPARE(project.pack().status, 0);
        const std::string moved = project.path("ゲーム");
        fs::rename(project.path("out"), moved);
        fs::path stub;
        for (const fs::directory_entry& spare : fs::directory_iterator(moved + "/runtime/spare")) {
            if (spare.path().filename().native().starts_with("libicudata")) stub = spare;
        }
        if (stub.empty()) QSKIP("This Qt does not use ICU.");
        QVERIFY(fs::directory_iterator(stub)->file_size() < 100'000);
        // As on a machine that lacks this release of ICU.
        const fs::path newest = stub.native() + "999";
        fs::rename(stub, newest);

        const auto pictureBy = [&](const std::string& program, std::vector<std::string> arguments) {
            const std::string shot = project.path(concat("снимок", arguments.size(), ".png"));
            arguments.insert(arguments.end(), {"--play", project.path("ход.play"), "--screenshot", shot});
            const CallOutcome outcome = play(program, arguments);
            return std::pair(outcome.status == 0 ? QImage(QString::fromStdString(shot)) : QImage(),
                             outcome.output);
        };
        const auto [picture, loaded] = pictureBy(moved + "/play", {});
        VERIFY_CONTAINS(loaded, "calling init: " + newest.native());
        QVERIFY(!picture.isNull());
        QCOMPARE(picture, pictureBy(programPath("loopgraph-player"), {project.path("game")}).first);
    }

    void packsWhatTheGameIsSeenToUse() {
        const Project project(R"(require ".hidden/named"
            local function never(name) gfx.image("art/" .. name .. ".png", 0, 0) end
            function event() sound.play(("ggo.enot"):reverse()) end)");
        for (const char* name :
             {".hidden/named.lua", ".git/x.lua", "LICENSE", "art/Credits.txt", "license-keys.txt",
              "Notice of termination.md", "authors_addresses.txt", "notes.txt", "art/hero.xcf",
              "private/scan.png", "private/upload.lua", "private/LICENSE", "build/CMakeCache.txt",
              "build/b.png", "old/g.loops.json", "old/main.lua"}) {
            project.write(concat("game/", name), "");
        }
        project.write("game/tone.ogg", readBytes(sourcePath("tests/world/assets/tone.ogg")));
        project.write("game/tests/a.play", "tap Q\nstep 2\n");
        fs::create_symlink("hero.png", project.path("game/art/twin.png"));

        const CallOutcome first = callPack(project.path("game"), project.path("game/one"));
        const std::string used =
            ".hidden/named.lua LICENSE art/Credits.txt art/hero.png art/twin.png g.loops.json main.lua";
        QCOMPARE(filesUnder(project.path("game/one/game")), used + " tone.ogg");
        QVERIFY(!fs::is_symlink(project.path("game/one/game/art/twin.png")));
        VERIFY_CONTAINS(first.output, "art/hero.png       matches art/*.png in main.lua:2\n");
        VERIFY_CONTAINS(first.output, "tone.ogg           loaded by a test\n");
        VERIFY_CONTAINS(first.output,
                        "PATTERN:\n  license-keys.txt\n  old/main.lua\n  private/LICENSE\n"
                        "  private/scan.png\n  private/upload.lua\nPacked");

        QCOMPARE(project.pack({"--include", "privat"}).status, 2);
        QCOMPARE(project.pack({"--include", "notes.*", "--include", "old/", "--exclude", "*.ogg"}).status, 0);
        QCOMPARE(filesUnder(project.path("out/game")), used + " notes.txt old/main.lua");
    }

    void leavesNotesAndUnknownFieldsOut() {
        const ScratchFolder folder;
        const std::string plain = readBytes(sourcePath("tests/ship/every_field.loops.json"));
        QString text = QString::fromStdString(plain);
        // Into each object that has a fixed set of fields.
        text.replace(
            QRegularExpression(R"re(\{(?=\s*"(format|id|on|do|name|mode|width|key|signal|text)"))re"),
            R"({"x-memo": "secret", )");
        const Game game = loadGame(folder.write("g.loops.json", text.toStdString()));
        QVERIFY(!game.notes.empty() && writeGame(game).find("secret") != std::string::npos);
        const std::string published = writeGame(pack::publishedGame(game));
        for (const char* unwanted : {"secret", "\"x-", "\"notes\"", "$schema"})
            QVERIFY2(published.find(unwanted) == std::string::npos, unwanted);

        const Project project("", R"("x-fee": "secret")");
        QCOMPARE(project.pack().status, 0);
        QVERIFY(readBytes(project.path("out/game/g.loops.json")).find("secret") == std::string::npos);
    }

    void onlyWarnsOfWhatIsGuessed_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, const char* script, const char* message,
                            const char* fields = "") {
            QTest::newRow(name) << script << QString(R"("script": "main.lua")") + fields << message;
        };
        add("a library's tests", "function never(x) return require('lib.' .. x) end",
            "lib/spec.lua:1: warning: The file `runner.lua`");
        add("constant", "local boss = 'art/boss.png'", "warning: The file `art/boss.png` is not in");
        add("outside", "local map = {image = '../tiles.png'}", "warning: The file `tiles.png`");
        add("ending", "function never(a) return a .. '_tiles.png' end", "warning: The file `*_tiles.png`");
        add("params", "", "loop a, params: warning: The file `boss.ogg`",
            R"(, "params": {"music": ["boss.ogg"]})");
        add("a failing test", "", "a.play: warning: This test fails.");
        add("a test's warning", "function event() signal('claered') end", "claered");
    }

    void onlyWarnsOfWhatIsGuessed() {
        QFETCH(QString, script);
        QFETCH(QString, fields);
        QFETCH(QString, message);
        const Project project(script.toStdString(), fields.toStdString());
        project.write("game/lib/spec.lua", "require 'runner'");
        project.write("game/tests/a.play", "tap Q\nstep 3\nexpect-stack a a\n");
        const pack::PackPlan plan = pack::planPack({project.path("game/g.loops.json")});
        QCOMPARE(join(plan.errors, "\n"), "");
        VERIFY_CONTAINS(join(plan.warnings, "\n"), message.toStdString());
    }

    void saysThatTheCheckIsIncomplete() {
        const Project project("", R"("variables": [{"name": "x", "initial": 0, "min": 0, "max": 2000000000}],
            "transitions": [{"on": {"key": "A"}, "set": ["x = (x + 7) % 1999999973"], "do": "stay"},
                            {"on": {"key": "B"}, "if": "x == 5", "do": "quit"}])");
        const pack::PackOptions options{.game = project.path("game/g.loops.json"),
                                        .progress = [](std::string_view, double) { return false; }};
        pack::PackPlan plan;
        pack::validateGraph(loadGame(options.game), options, plan);
        VERIFY_CONTAINS(join(plan.warnings, "\n"), "The check is incomplete.");
    }

    void bringsTheLibrariesAndFilesOfACppGame() {
        const Project project("", R"("body": "Hero")");
        project.write("game/src/main.cpp",
                      R"(extern "C" int puts(const char*); int util(); int bare(); int nested();
            // A loopgraph game. The key is in "passwords.txt".
            int main() { /* puts("private/"); */ puts("levels.txt"); puts("art/"); puts("_hit.wav"); return util() + bare() == 5 ? 0 : 1; })");
        for (const char* name : {"levels.txt", "boss_hit.wav", "passwords.txt", "private/scan.png"})
            project.write(concat("game/", name), "");
        project.write("game/tools/upload.cpp", R"(int main() { return login("passwords.txt"); })");
        project.write("game/tests/a.play", "step\n");
        QVERIFY(runIn(project.path(), R"sh(mkdir own; cd own
            library() { echo "$1" | c++ -x c++ - -x none -shared -fPIC -o $2; }
            library 'int util() { return 1; }' 'libutil.so -Wl,-soname,libutil.so'
            library 'int nested() { return 4; }' libnested.so
            library 'int nested(); int bare() { return nested(); }' 'libbare.so ./libnested.so'
            cp "$(c++ -print-file-name=libstdc++.so.6)" .
            c++ ../game/src/main.cpp -o program libutil.so "$PWD/libbare.so" -Wl,-rpath,"$PWD" -Wl,--no-as-needed -lQt6Gui)sh"));
        const CallOutcome packed = project.pack({"--player", project.path("own/program")});
        QVERIFY2(packed.status == 0, packed.output.c_str());
        QCOMPARE(filesUnder(project.path("out/game")), "art/hero.png boss_hit.wav g.loops.json levels.txt");
        VERIFY_CONTAINS(packed.output, "PATTERN:\n  main.lua\n  passwords.txt\n  private/scan.png\n");

        fs::remove_all(project.path("own"));
        const CallOutcome played = play(project.path("out/play"), {});
        QCOMPARE(played.status, 0);
        // The machine's libstdc++ is as new as the private one, and its driver may need it.
        QVERIFY(played.output.find(concat("calling init: ", project.path("out/runtime/spare"))) ==
                std::string::npos);
        QVERIFY(!fs::exists(project.path("out/runtime/lib/libstdc++.so.6")));
    }

    void bringsTheSdl3ThatSdl2CompatOpens() {
        const Project project("");
        QVERIFY(runIn(project.path(), R"sh(mkdir sdl; cd sdl
            echo 'const char* name = "libSDL3.so.0";' | c++ -x c++ - -shared -fPIC -o libSDL2-2.0.so.0
            c++ -x c++ /dev/null -shared -o libSDL3.so.0.2.4; ln -s libSDL3.so.0.2.4 libSDL3.so.0)sh"));
        Call call({"pack", project.path("game"), "-o", project.path("out")},
                  R"(LD_LIBRARY_PATH=${3%/*}/sdl "$@")");
        QCOMPARE(call.finish(), 0);
        QVERIFY(fs::exists(project.path("out/runtime/spare/libSDL3.so.0+2.4/libSDL3.so.0")));
    }

    void refusesAGameWithErrors_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, const char* script, const char* message,
                            const char* fields = "") {
            QTest::newRow(name) << script << QString(R"("script": "main.lua")") + fields << message;
        };
        add("draft", "", "[unknown-loop]", R"(, "transitions": [{"do": "push", "to": "b"}])");
        add("found by the search", "", "[stack-overflow]",
            R"(, "transitions": [{"on": {"key": "A"}, "do": "push", "to": "a"}])");
        add("syntax", "\nfunction (", "does not compile: main.lua:2:");
        add("module", "function never() require 'lib.gone' end",
            "main.lua:1: error: The file `lib/gone.lua`");
        add("image", "x = [[\n]] function never() gfx.image('hero.png', 0, 0) end",
            ":2: error: The file `hero.png`");
        add("outside", "function never() sound.play('../g.wav') end", "lies outside");
        add("damaged", "function never() sound.play('empty.ogg') end",
            "error: The file `empty.ogg` is damaged");
        add("at the start", "error('Oh dear')", "Oh dear");
        add("in a test", "function event(e) sound.play(e.key .. '.wav') end", "`Q.wav`");
    }

    void refusesAGameWithErrors() {
        QFETCH(QString, script);
        QFETCH(QString, fields);
        QFETCH(QString, message);
        const Project project(script.toStdString(), fields.toStdString());
        project.write("game/empty.ogg", "");
        project.write("game/tests/a.play", "tap Q\nstep 3\n");
        const CallOutcome outcome = callPack(project.path("game"), project.path("new/out"));
        VERIFY_CONTAINS(outcome.output, message.toStdString());
        QCOMPARE(outcome.status, 1);
        QCOMPARE(project.listing(), "game");
    }

    void replacesOnlyAnEarlierPackAndOnlyIfAsked() {
        const Project project("", R"("body": "Hero")");
        const auto refusal = [&](const CallOutcome& outcome) {
            return outcome.status == 2 ? outcome.output : "";
        };
        VERIFY_CONTAINS(refusal(project.pack({"--player", project.path("game/main.lua")})), "no player");
        VERIFY_CONTAINS(refusal(project.pack({"--player", project.path("gone")})), "no such program");
        VERIFY_CONTAINS(refusal(callPack(project.path("game"), project.path("game"), {"--force"})),
                        "game itself");
        VERIFY_CONTAINS(refusal(callPack(project.path("game"), project.path("game/main.lua/x"))),
                        "Cannot write");
        const std::string mine = project.write("out/mine.txt", "mine");
        VERIFY_CONTAINS(refusal(project.pack({"--force"})), "no packed game");
        VERIFY_CONTAINS(refusal(callPack(project.path("game"), mine, {"--force"})), "no folder");
        QCOMPARE(filesUnder(project.path("out")), "mine.txt");

        fs::remove(mine);
        VERIFY_CONTAINS(project.pack().output, "--player");
        QCOMPARE(filesUnder(project.path("out/game")), "g.loops.json");
        VERIFY_CONTAINS(refusal(project.pack()), "--force");
        project.write("out/mine.txt", "mine");
        VERIFY_CONTAINS(refusal(project.pack({"--force"})), "`mine.txt` has been added");
        fs::remove(mine);

        project.write("game/CREDITS", "");
        Call full({"pack", project.path("game"), "-o", project.path("out"), "--force"},
                  R"(ulimit -f 9000; "$@")");
        QCOMPARE(full.finish(), 2);
        pack::PackOptions stopped{project.path("game/g.loops.json"), project.path("out"), "", true};
        const pack::PackPlan plan = pack::planPack(stopped);
        stopped.progress = [](std::string_view, double share) { return share < 0.6; };
        VERIFY_CONTAINS(errorOf([&] { pack::writePack(plan, stopped); }), "stopped");
        QCOMPARE(filesUnder(project.path("out/game")), "g.loops.json");

        QCOMPARE(project.pack({"--force"}).status, 0);
        QCOMPARE(filesUnder(project.path("out/game")), "CREDITS g.loops.json");
        QCOMPARE(project.listing(), "game out");
    }

    void saysSoIfItFindsNoLicences() {
        const Project project("");
        fs::permissions(project.write("tools/dpkg-query", "#!/bin/sh\nexit 127\n"), fs::perms::owner_all);
        Call call({"pack", project.path("game"), "-o", project.path("out")},
                  R"(PATH=${3%/*}/tools:$PATH "$@")");
        QCOMPARE(call.finish(), 0);
        VERIFY_CONTAINS(call.err, "No licence was found");
        const std::string list = readBytes(project.path("out/licences/README.txt"));
        VERIFY_CONTAINS(list.substr(list.find("No licence was found")), "libQt6Core.so.6");
    }

    void exportsFromTheEditor() {
        EditorDriver editor;
        editor.openCopy("resources/examples/puzzle");
        const QString folder = editor.path("<b>out");
        QVERIFY(QFile::rename(editor.path("puzzle/art/cat.png"), editor.path("cat.png")));
        exportFrom(editor, folder, [&](const ExportDialogDriver& dialog) {
            VERIFY_CONTAINS(dialog.messages(), "cat.png");
            QVERIFY(QFile::rename(editor.path("cat.png"), editor.path("puzzle/art/cat.png")));
            writeFile(editor.path("puzzle/extra.lua"), "");
            writeFile(editor.path("puzzle/private.lua"), "");
            QVERIFY(dialog.click());
            QCOMPARE(dialog.row("art/cat.png")->checkState(0), Qt::Checked);
            dialog.row("extra.lua")->setCheckState(0, Qt::Checked);
            dialog.row("sound/nonsense.wav")->setCheckState(0, Qt::Unchecked);
            QVERIFY(dialog.click());
        });
        QTRY_VERIFY(editor.notices().contains(folder));
        QCOMPARE(play(folder.toStdString() + "/play", {"--frames", "2"}).status, 0);

        editor.drag(editor.bodyOf("title"), editor.bodyOf("title") + QPoint(0, -60));
        exportFrom(editor, folder, [](const ExportDialogDriver& dialog) {
            for (const char* text : {"Save and Check", "Replace"}) {
                QCOMPARE(dialog.button()->text(), text);
                QVERIFY(dialog.click());
            }
        });
        // The ticks are remembered.
        QVERIFY(QFile::exists(folder + "/game/extra.lua"));
        QVERIFY(!QFile::exists(folder + "/game/private.lua") &&
                !QFile::exists(folder + "/game/sound/nonsense.wav"));
        QVERIFY(loadGame(findGameFile(folder.toStdString() + "/game")) == editor.game());
    }

    void exportsAPageFromTheEditorOrSaysWhatToRun() {
        EditorDriver editor;
        editor.openCopy("resources/examples/cloak");
        exportFrom(editor, editor.path("out"), [&](const ExportDialogDriver& dialog) {
            QTest::keyClick(dialog.dialog.findChild<QComboBox*>("format"), Qt::Key_Home);
            QCOMPARE(dialog.dialog.findChild<QLineEdit*>("output")->text(), editor.path("cloak.html"));
            QVERIFY(dialog.click());
            if (!pack::hasWebRuntime()) VERIFY_CONTAINS(dialog.messages(), "./dev web");
        });
        QCOMPARE(pack::isPack(editor.path("cloak.html").toStdString()), pack::hasWebRuntime());
    }
};

QTEST_MAIN(PackTest)
#include "pack_test.moc"
