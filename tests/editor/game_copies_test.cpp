#include <filesystem>

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QUndoStack>

#include "core/disk/game_file.hpp"
#include "core/model/game_index.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/cli/call.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr auto shopGame = R"("id": "market", "start": "shop", "actions": {"buy": ["B"], "unused": ["U"]},
    "variables": [{"name": "coins", "initial": 5, "scripted": true}],
    "loops": [{"id": "shop", "home": true, "script": "shop.lua", "position": [0, 0], "params": {"sign": "art/sign.png"}}])";
constexpr auto townGame =
    R"("start": "town", "loops": [{"id": "town", "home": true, "script": "shop.lua", "position": [0, 0]}])";

void writeFiles(const EditorDriver& editor, const std::map<QString, QByteArray>& files) {
    for (const auto& [name, bytes] : files) {
        QDir().mkpath(QFileInfo(editor.path(name)).path());
        writeFile(editor.path(name), bytes);
    }
}

void runAction(const EditorDriver& editor, const char* name) {
    editor.find<QAction>(name)->trigger();
}

void copyShop(const EditorDriver& editor) {
    editor.document().select({editor.place("shop")});
    runAction(editor, "copy");
}

/// The trace of one step, from that loop.
std::string traceOf(Game game, const std::string& start, const QString& path) {
    game.start = start;
    saveGame(path.toStdString(), game);
    Call call({"run", path.toStdString(), "--play", "-", "--trace"});
    call.finish("tap B\nstep\n");
    return call.out + call.err;
}

}  // namespace

class GameCopiesTest : public QObject {
    Q_OBJECT

private slots:
    void aPastedLoopBringsWhatItUsesAndOverwritesNothing() {
        const EditorDriver from(shopGame);
        writeFiles(from, {{"shop.lua", ""},
                          {"lib/stock.lua", "return require 'lib.prices'"},
                          {"lib/prices.lua", "return 2"},
                          {"lib/same.lua", ""},
                          {"art/sign.png", "ours"},
                          {"private.lua", ""}});
        from.document().scripts().edit("shop.lua", R"(local price = require("lib.stock") require "lib/same"
            function update() if input.pressed("buy") then log("left", vars.coins - price, params.sign) end end)");
        copyShop(from);

        const EditorDriver to(townGame);
        const std::map<QString, QByteArray> own{{"shop.lua", "log('the other shop')"},
                                                {"lib/stock.lua", "return require 'lib.prices'"},
                                                {"lib/prices.lua", "return 100"},
                                                {"lib/same.lua", ""},
                                                {"art/sign.png", "theirs"}};
        writeFiles(to, own);
        runAction(to, "paste");
        VERIFY_CONTAINS(traceOf(to.game(), "shop", to.path("run.loops.json")), "left 3 art/sign_2.png");
        QCOMPARE(bytesOf(to.path("art/sign_2.png")), "ours");
        for (const auto& [name, bytes] : own) QCOMPARE(bytesOf(to.path(name)), bytes);
        QVERIFY(!findAction(to.game(), "unused") && !QFile::exists(to.path("private.lua")));

        // A second paste shares the files of the first.
        runAction(to, "paste");
        QCOMPARE(to.game().loops[2].script, "shop_2.lua");
        QCOMPARE(QDir(to.path("lib")).entryList(QDir::Files, QDir::Name).size(), 5);
    }

    void aPasteAsksBeforeItUsesAnUnrelatedFile() {
        const EditorDriver from(shopGame);
        writeFiles(from, {{"shop.lua", "require('levels.' .. 1)"}, {"levels/1.lua", "return 1"}});
        copyShop(from);
        const EditorDriver to(townGame);
        writeFiles(to, {{"shop.lua", ""}, {"levels/1.lua", "return 2"}});
        const auto questionOnPasting = [&] {
            QString question;
            answerNextQuestion("Cancel", &question);
            runAction(to, "paste");
            return question.toStdString();
        };
        VERIFY_CONTAINS(questionOnPasting(), "levels/1.lua");

        // Text from a message has no folder behind it.
        QApplication::clipboard()->setText(QApplication::clipboard()->text());
        VERIFY_CONTAINS(questionOnPasting(), "shop.lua");
        QCOMPARE(to.game().loops.size(), 1);
        QVERIFY(!QFile::exists(to.path("shop_2.lua")));
    }

    void saveAsCopiesThroughLinksAndAsksForANewId() {
        const EditorDriver editor(shopGame);
        writeFiles(editor, {{"shop.lua", "log(require 'lib.greeting')"},
                            {"vendor/v2/greeting.lua", "return 'hello'"},
                            {"private/upload.lua", ""}});
        std::filesystem::create_directory_symlink("vendor/v2", editor.path("lib").toStdString());
        const QString original = editor.document().path();
        const auto saveAs = [&](const QString& folder, const char* answer) {
            QDir().mkpath(editor.path(folder));
            answerNextFileDialog(editor.path(folder + "/game"));
            answerNextQuestion(answer);
            return editor.window().files().saveAs();
        };
        QVERIFY(!saveAs("cancelled", "Cancel"));
        QVERIFY(QDir(editor.path("cancelled")).isEmpty());

        QVERIFY(saveAs("version", "Same Game"));
        QCOMPARE(loadGame(editor.path("version/game.loops.json").toStdString()).id, "market");
        VERIFY_CONTAINS(traceOf(editor.game(), "shop", editor.path("version/run.loops.json")), "hello");
        QVERIFY(!QFile::exists(editor.path("version/private")));

        QVERIFY(saveAs("sequel", "New Game"));
        QVERIFY(!editor.document().isModified());
        editor.document().history().undo();
        QVERIFY(editor.game().id != "market");
        QCOMPARE(loadGame(editor.path("sequel/game.loops.json").toStdString()).id, editor.game().id);
        QCOMPARE(loadGame(original.toStdString()).id, "market");
    }
};

QTEST_MAIN(GameCopiesTest)
#include "game_copies_test.moc"
