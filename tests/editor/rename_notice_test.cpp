#include <QDir>

#include "editor/document/open_scripts.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/tools/edit/naming.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

class RenameDriver : public EditorDriver {
public:
    explicit RenameDriver(const QMap<QString, QByteArray>& files)
        : EditorDriver(R"("start": "cave", "variables": [{"name": "coins", "initial": 0, "scripted": true}],
              "loops": [{"id": "cave", "position": [0, 0], "script": "cave.lua",
                         "transitions": [{"on": {"signal": "flag"}, "do": "stay"}]}])") {
        for (const QString& name : files.keys()) {
            QDir().mkpath(QFileInfo(path(name)).path());
            writeFile(path(name), files[name]);
        }
    }

    void renameCoins() const {
        document().edit("Rename", [](Game& game) { renameVariable(game, "coins", "gold"); });
    }

    /// With what is unsaved.
    QByteArray bytes(const char* name) const {
        return QByteArray::fromStdString(document().files()->read(name, 1000));
    }
};

}  // namespace

class RenameNoticeTest : public QObject {
    Q_OBJECT

private slots:
    void onlyThisGamesFilesChange() {
        const QByteArray use = "log(vars.coins)\r\n\n";
        const RenameDriver editor({{"cave.lua", "require 'lib.hud' " + use},
                                   {"lib/hud.lua", "\xEF\xBB\xBF" + use},
                                   {"unused.lua", use},
                                   {"release/cave.lua", use},
                                   {"release/old.loops.json", "{}"}});
        editor.renameCoins();
        QTRY_COMPARE(editor.notices(), "The old name `coins` is still used in cave.lua:1, lib/hud.lua:1.");
        editor.clickButton("Rename There Too");
        QCOMPARE(editor.notices(), "");
        QCOMPARE(bytesOf(editor.path("lib/hud.lua")), "\xEF\xBB\xBF" + use);
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.path("lib/hud.lua")), "\xEF\xBB\xBFlog(vars.gold)\r\n\n");
        QCOMPARE(bytesOf(editor.path("unused.lua")), use);
        QCOMPARE(bytesOf(editor.path("release/cave.lua")), use);
    }

    void oneUndoTakesTheWholeRenameBack() {
        const RenameDriver editor({{"cave.lua", "log(vars.coins, loop_id() == 'cave')"},
                                   {"tests/one.play", "step\r\nexpect-stack cave\r\nexpect coins == 0"}});
        editor.renameCoins();
        editor.document().edit("Rename", [](Game& game) { renameOwner(game, Place::loop(0), "mine"); });
        QTRY_VERIFY(editor.notices().contains("`coins`, `cave`"));
        editor.clickButton("Rename There Too");
        QCOMPARE(editor.bytes("cave.lua"), "log(vars.gold, loop_id() == 'mine')");
        QCOMPARE(editor.bytes("tests/one.play"), "step\r\nexpect-stack mine\r\nexpect gold == 0");

        editor.press("Ctrl+Z");
        QCOMPARE(editor.bytes("cave.lua"), "log(vars.gold, loop_id() == 'cave')");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.bytes("tests/one.play"), "step\r\nexpect-stack cave\r\nexpect coins == 0");
        QVERIFY(!editor.document().isModified());
        editor.press("Ctrl+Y Ctrl+Y Ctrl+S");
        QCOMPARE(bytesOf(editor.path("cave.lua")), "log(vars.gold, loop_id() == 'mine')");
        editor.press("Ctrl+Z Ctrl+Z Ctrl+S");
        QCOMPARE(bytesOf(editor.path("cave.lua")), "log(vars.coins, loop_id() == 'cave')");
    }

    void undoingLeavesLaterTypingAlone() {
        const RenameDriver editor(QMap<QString, QByteArray>{{"cave.lua", "log(vars.coins)"}});
        editor.renameCoins();
        QTRY_VERIFY(!editor.notices().isEmpty());
        editor.clickButton("Rename There Too");
        editor.document().scripts().edit("cave.lua", "log(vars.gold) -- mine");
        editor.press("Ctrl+Z");
        QTRY_COMPARE(editor.notices(), "The old name `gold` is still used in cave.lua:1.");
        QCOMPARE(editor.bytes("cave.lua"), "log(vars.gold) -- mine");
    }

    void aDeletedVariableIsReported() {
        const RenameDriver editor(QMap<QString, QByteArray>{{"cave.lua", "\nvars.coins = 1"}});
        editor.document().edit("Delete", [](Game& game) { game.variables.clear(); });
        QTRY_COMPARE(editor.notices(), "`coins` was deleted, but may still be used in cave.lua:2.");
        editor.clickButton("Show");
        QCOMPARE(editor.find<ScriptPane>("scriptPane")->line(), 2);
        editor.press("Ctrl+E Ctrl+Z");
        QTRY_COMPARE(editor.notices(), "");
    }

    void severalDeletedNamesShareANotice() {
        const RenameDriver editor(QMap<QString, QByteArray>{{"cave.lua", "vars.coins = vars.gems"}});
        editor.document().edit(
            "Add", [](Game& game) { game.variables.push_back({.name = "gems", .initial = false}); });
        editor.document().edit("Delete", [](Game& game) { game.variables.clear(); });
        QTRY_VERIFY2(editor.notices().contains("were deleted"), qPrintable(editor.notices()));
    }

    void aSignalThatIsRetypedIsFoundInItsScript() {
        const RenameDriver editor(
            QMap<QString, QByteArray>{{"cave.lua", "signal('flag')\nworld.spawn{tag = 'flag'}\n"}});
        for (const char* typed : {"", "g", "goal"}) {
            editor.document().edit("Type", [&](Game& game) {
                game.loops.update(0, [&](Loop& loop) { loop.transitions[0].on[0].text = typed; });
            });
        }
        QTRY_VERIFY(editor.notices().contains("cave.lua:1, cave.lua:2"));
        editor.clickButton("Rename There Too");
        QCOMPARE(editor.bytes("cave.lua"), "signal('goal')\nworld.spawn{tag = 'flag'}\n");
        QTRY_COMPARE(editor.notices(), "The old name `flag` may still be used in cave.lua:2. Please check.");
    }
};

QTEST_MAIN(RenameNoticeTest)
#include "rename_notice_test.moc"
