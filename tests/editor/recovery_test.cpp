// Unsaved work, when its editor has died or its folder has gone.

#include <QDir>

#include "core/platform/platform.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view scripted =
    R"("start": "a", "loops": [{"id": "a", "position": [0, 0], "script": "a.lua"}])";

QDir copies() {
    return QString::fromStdString(platform().dataFolder() + "/loopgraph/recovery");
}

void changeGameAndScript(const EditorDriver& editor) {
    writeFile(editor.path("game/a.lua"), "-- first");
    editor.document().edit("Retitle", [](Game& game) { game.title = "Mine"; });
    editor.document().scripts().edit("a.lua", "-- mine");
}

/// Leaves what the editor would if it died now, on a machine of another name and id.
void leaveItsCopy() {
    QTRY_VERIFY(!copies().entryList({"*.bases"}).isEmpty());
    for (const QFileInfo& part : copies().entryInfoList(QDir::Files))
        QFile::copy(part.filePath(), copies().filePath("dead." + part.completeSuffix()));
    writeFile(copies().filePath("dead.lock"), "1\nloopgraph-editor\nelsewhere\n0123456789abcdef\n\n");
}

}  // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { copies().removeRecursively(); }

    void recoveredWorkAsksBeforeOverwritingANewerFile_data() {
        QTest::addColumn<QString>("changed");
        for (const char* file : {"", "game.loops.json", "a.lua"}) QTest::addRow("changed: %s", file) << file;
    }

    void recoveredWorkAsksBeforeOverwritingANewerFile() {
        QFETCH(QString, changed);
        const EditorDriver victim(scripted, "game/game.loops.json");
        changeGameAndScript(victim);
        leaveItsCopy();
        const QString file = victim.path("game/" + changed);
        if (!changed.isEmpty()) writeFile(file, bytesOf(file) + "\n\n");

        const EditorDriver editor;
        editor.window().files().offerRecovery();
        editor.clickButton("Recover");
        QVERIFY(editor.game().title == "Mine");
        if (!changed.isEmpty()) {
            QTRY_VERIFY(editor.notices().contains(changed + " has changed on disk"));
            answerNextQuestion("Cancel");
            QVERIFY(!editor.window().files().save());
            QVERIFY(bytesOf(file).endsWith("\n\n"));
            editor.clickButton("Keep Mine");
        }
        QVERIFY(editor.window().files().save());
        QVERIFY(bytesOf(victim.path("game/game.loops.json")).contains("Mine"));
        QCOMPARE(bytesOf(victim.path("game/a.lua")), "-- mine");
        QCOMPARE(copies().entryList({"dead.*"}), QStringList());
    }

    void aLivingEditorsCopyIsPrivateAndNotOffered() {
        const EditorDriver editor(scripted, "game/game.loops.json");
        changeGameAndScript(editor);
        QTRY_VERIFY(!copies().entryList({"*.bases"}).isEmpty());
        for (const QFileInfo& part : copies().entryInfoList(QDir::AllEntries | QDir::NoDotDot))
            QTRY_VERIFY(!(QFile::permissions(part.filePath()) & (QFile::ReadGroup | QFile::ReadOther)));
        QVERIFY(!Recovery::findLostWork({}));
    }

    void aRenamedFolderIsNotMadeAgain() {
        const EditorDriver editor(scripted, "game/game.loops.json");
        changeGameAndScript(editor);
        QVERIFY(QDir().rename(editor.path("game"), editor.path("renamed")));
        QVERIFY(!editor.window().files().save() && !editor.window().files().saveScripts());
        QVERIFY(!QFileInfo::exists(editor.path("game")));
        QTRY_VERIFY(editor.notices().contains("has gone"));

        answerNextFileDialog(editor.path("renamed/other.loops.json"));
        editor.clickButton("Save As…");
        QVERIFY(!editor.document().isModified());
        QVERIFY(bytesOf(editor.path("renamed/other.loops.json")).contains("Mine"));
        QCOMPARE(bytesOf(editor.path("renamed/a.lua")), "-- mine");
        QVERIFY(!QFileInfo::exists(editor.path("game")));
    }
};

QTEST_MAIN(RecoveryTest)
#include "recovery_test.moc"
