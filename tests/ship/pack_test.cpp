#include "editor/tools/pack/pack.hpp"

#include <filesystem>
#include <set>

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

#include "core/disk/game_file.hpp"
#include "tests/cli/call.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
namespace fs = std::filesystem;

namespace {

struct Outcome {
    int status;
    std::string said;
};

Outcome callPack(const std::string& game, const std::string& folder, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"pack", game, "-o", folder});
    Call call(more);
    const int status = call.finish();
    return {status, call.out + call.err};
}

/// Runs a launcher from the root folder. The loader lists what it loads.
Outcome play(const std::string& launcher, const std::vector<std::string>& arguments) {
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
        write("game/g.loops.json", concat(R"({"format": "loopgraph", "version": 1, "start": "a", "loops": [)",
                                          R"({"id": "a", "home": true, )", fields, "}]}"));
    }

    Outcome pack(const std::vector<std::string>& more = {}) const {
        return callPack(path("game"), path("out"), more);
    }
};

/// Works the dialog of File > Export Game, and gives the reason if that stays open.
QString exportFrom(EditorDriver& editor, const QString& folder, QString* button = nullptr) {
    QString reason;
    QTimer watch;
    answerNextDialog([&](QWidget& widget) {
        auto* dialog = qobject_cast<QDialog*>(&widget);
        auto* path = dialog->findChild<QLineEdit*>("folder");
        path->setText(folder);
        QPushButton* start = dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
        if (button) *button = start->text();
        QTest::mouseClick(start, Qt::LeftButton);
        watch.callOnTimeout(dialog, [&reason, dialog, path] {
            if (!path->isEnabled() || !dialog->isVisible()) return;
            reason = dialog->findChild<QLabel*>("status")->text();
            dialog->reject();
        });
        watch.start(10);
    });
    editor.find<QAction>("export-game")->trigger();
    return reason;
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
            const std::string loaded = play(program, arguments).said;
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
        for (const char* file : {"lib/libQt6Core.so.6", "lib/liblua", "plugins/platforms/libqxcb.so",
                                 "plugins/imageformats/libqjpeg.so"}) {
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
        VERIFY_CONTAINS(play(moved + "/play", {"--version"}).said,
                        concat("calling init: ", moved, "/runtime/spare/libz.so.1+10.1/libz.so.1"));

        const std::string carried = filesUnder(moved + "/runtime");
        for (const char* name : {"libc.so", "libm.so", "ld-linux", "libGLX", "libGLdispatch", "_dri"})
            QVERIFY2(carried.find(name) == carried.npos, name);
        const std::string licences = readBytes(moved + "/licences/README.txt");
        for (const char* name : {"libQt6Gui.so.6", "libqxcb.so", "libSDL2-2.0.so.0", "Inter", "CLI11"})
            VERIFY_CONTAINS(licences, name);
        if (fs::exists("/etc/debian_version")) {
            QVERIFY(licences.find("No licence") == licences.npos);
            QVERIFY(fs::exists(moved + "/licences/common/LGPL-3"));
        }
    }

    void packsWhatTheGameCanRead() {
        const Project project(R"(require ".hidden/named"
            -- gfx.image("commented.png")
            --[==[ ]] require "commented" ]==]
            local function unused(name) log("see the file shot.png", ("%d.png"):format(1), name .. ".wav") end
            local sprites, suffix = {"hero.png"}, "ro" .. "o.png")");
        for (const char* name :
             {".hidden/named.lua", ".git/x.lua", "LICENSE", "notes.txt", "art/hero.xcf", "a.cpp",
              "build/CMakeCache.txt", "build/b.png", "old/g.loops.json", "main.lua~"}) {
            project.write(concat("game/", name), "");
        }
        project.write("game/tests/a.play", "step\n");
        project.write("game/nameless", "OggS");
        fs::create_symlink(project.write("secret.png", ""), project.path("game/stray.png"));
        fs::create_symlink("art/hero.png", project.path("game/twin.png"));
        fs::create_directory_symlink("..", project.path("game/art/circle"));

        const Outcome first = callPack(project.path("game"), project.path("game/one"));
        VERIFY_CONTAINS(first.said, "are not packed: stray.png");
        VERIFY_CONTAINS(first.said, "Left out: a.cpp, art/circle/, art/hero.xcf, build/");
        QCOMPARE(filesUnder(project.path("game/one/game")),
                 ".hidden/named.lua LICENSE art/hero.png g.loops.json main.lua nameless twin.png");
        QVERIFY(!fs::is_symlink(project.path("game/one/game/twin.png")));

        // C++ can read anything.
        fs::copy(programPath("loopgraph-player"), project.path("game/program"));
        QCOMPARE(project.pack({"--player", project.path("game/program")}).status, 0);
        QCOMPARE(filesUnder(project.path("out/game")),
                 ".hidden/named.lua LICENSE art/hero.png art/hero.xcf "
                 "g.loops.json main.lua nameless notes.txt twin.png");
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
        add("syntax", "\nfunction (", "main.lua:2: error:");
        add("module", "function never() require 'lib.gone' end",
            "main.lua:1: error: The file `lib/gone.lua`");
        add("image", "x = [[\n]] function never() gfx.image('hero.png', 0, 0) end",
            ":2: error: The file `hero.png`");
        add("constant", "local boss = 'art/boss.png'", "`art/boss.png` is not in");
        add("ending", "function never(a) return a .. '_tiles.png' end", "`*_tiles.png`");
        add("outside", "function never() sound.play('../g.wav') end", "lies outside");
        add("params", "", "loop a, params: error: The file `boss.ogg`",
            R"(, "params": {"music": ["boss.ogg"]})");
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
        const Outcome outcome = callPack(project.path("game"), project.path("new/out"));
        VERIFY_CONTAINS(outcome.said, message.toStdString());
        QCOMPARE(outcome.status, 1);
        QCOMPARE(project.listing(), "game");
    }

    void replacesOnlyAnEarlierPackAndOnlyIfAsked() {
        const Project project("", R"("body": "Hero")");
        const auto refusal = [&](const Outcome& outcome) { return outcome.status == 2 ? outcome.said : ""; };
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
        VERIFY_CONTAINS(project.pack().said, "--player");
        QCOMPARE(filesUnder(project.path("out/game")), "g.loops.json");
        VERIFY_CONTAINS(refusal(project.pack()), "--force");
        project.write("out/mine.txt", "mine");
        VERIFY_CONTAINS(refusal(project.pack({"--force"})), "`mine.txt` has been added");
        fs::remove(mine);

        project.write("game/CREDITS", "");
        Call full({"pack", project.path("game"), "-o", project.path("out"), "--force"},
                  R"(ulimit -f 9000; "$@")");
        QCOMPARE(full.finish(), 2);
        const pack::Order stopped{project.path("game/g.loops.json"), project.path("out"), "", true,
                                  [](std::string_view, double share) { return share < 0.6; }};
        VERIFY_CONTAINS(errorOf([&] { pack::packGame(stopped); }), "stopped");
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
        VERIFY_CONTAINS(exportFrom(editor, folder).toStdString(), "cat.png");
        QVERIFY(!QFile::exists(folder));

        QVERIFY(QFile::rename(editor.path("cat.png"), editor.path("puzzle/art/cat.png")));
        QCOMPARE(exportFrom(editor, folder), "");
        QTRY_VERIFY(editor.notices().contains(folder));
        QCOMPARE(play(folder.toStdString() + "/play", {"--frames", "2"}).status, 0);

        editor.drag(editor.bodyOf("title"), editor.bodyOf("title") + QPoint(0, -60));
        QString button;
        QCOMPARE(exportFrom(editor, folder, &button), "");
        QCOMPARE(button, "Save and Replace");
        QVERIFY(loadGame(findGameFile(folder.toStdString() + "/game")) == editor.game());
    }
};

QTEST_MAIN(PackTest)
#include "pack_test.moc"
