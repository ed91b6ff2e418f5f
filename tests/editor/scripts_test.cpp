#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTextBlock>
#include <QUndoStack>

#include "editor/document/open_scripts.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view threeLoops = R"("start": "a", "loops": [
    {"id": "a", "position": [0, 0], "script": "a.lua"},
    {"id": "b", "position": [0, 100], "script": "lib/b.lua"},
    {"id": "c", "position": [0, 200]}])";

/// An editor whose pane shows a.lua, with those bytes, and has the keyboard.
class ScriptDriver : public EditorDriver {
public:
    explicit ScriptDriver(const QByteArray& script) : EditorDriver(threeLoops, "Мои игры/game.loops.json") {
        QDir().mkpath(file("lib"));
        writeFile(file("a.lua"), script);
        writeFile(file("lib/b.lua"), "one()\ntwo()\nthree()\n");
        document().select({place("a")});
        press("F4");
    }

    QString file(const QString& name) const { return path("Мои игры/" + name); }
    ScriptPane& pane() const { return *find<ScriptPane>("scriptPane"); }
    QPlainTextEdit& code() const { return dynamic_cast<QPlainTextEdit&>(*pane().focusProxy()); }
    QString text() const { return code().toPlainText(); }

    QColor colourOf(const QString& word) const {
        const QTextCursor found = code().document()->find(word);
        for (const auto& range : found.block().layout()->formats()) {
            if (range.start < found.positionInBlock() &&
                found.positionInBlock() <= range.start + range.length)
                return range.format.foreground().color();
        }
        return {};
    }
};

std::string read(const Files& files, std::string_view path) {
    return files.read(path, 1000);
}

}  // namespace

class ScriptsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void addScriptWritesTheHooksAndOverwritesNothing() {
        const ScriptDriver editor("");
        editor.document().select({editor.place("c")});
        editor.clickButton("Add Script");
        QCOMPARE(editor.loop("c").script, "c.lua");
        QVERIFY(bytesOf(editor.file("c.lua")).contains("function update(dt)"));
        QCOMPARE(editor.text(), bytesOf(editor.file("c.lua")));

        editor.press("Ctrl+E Ctrl+Z");
        QCOMPARE(editor.loop("c").script, "");
        writeFile(editor.file("c.lua"), "-- mine");
        editor.press("F4");
        QTRY_VERIFY(editor.notices().contains("c.lua is there already"));
        editor.clickButton("Use That File");
        QCOMPARE(editor.loop("c").script, "c.lua");
        QTRY_COMPARE(editor.text(), "-- mine");
    }

    void aGroupOrSeveralLoopsShareOneScript() {
        const EditorDriver editor(R"("groups": [{"id": "levels"}], "loops": [
            {"id": "one", "group": "levels"}, {"id": "two", "group": "levels"}, {"id": "boss"}, {"id": "rival"}])");
        editor.document().select({editor.place("levels")});
        editor.press("F4");
        QCOMPARE(editor.loop("one").script, "levels.lua");
        QCOMPARE(editor.loop("two").script, "levels.lua");
        QCOMPARE(editor.find<ScriptPane>("scriptPane")->path(), "levels.lua");

        editor.document().select({editor.place("two"), editor.place("boss")});
        editor.press("F4");
        QCOMPARE(editor.loop("boss").script, "");

        writeFile(editor.path("boss.lua"), "-- mine");
        editor.document().select({editor.place("boss"), editor.place("rival")});
        editor.press("F4");
        QTRY_VERIFY(editor.notices().contains("boss.lua is there already"));
        editor.clickButton("Use That File");
        QCOMPARE(editor.loop("rival").script, "boss.lua");
        QCOMPARE(editor.document().history().count(), 2);
    }

    void aGameWithoutAFolderIsSavedFirst() {
        const EditorDriver editor;
        editor.document().edit("Add", [](Game& game, Selection& selection) {
            selection = {addLoop(game, {{.id = "hall", .position = Point{}}})};
        });
        editor.press("F4");
        answerNextFileDialog(editor.path("new.loops.json"));
        editor.clickButton("Save the Game…");
        QVERIFY(QFile::exists(editor.path("hall.lua")));
        QCOMPARE(editor.loop("hall").script, "hall.lua");
    }

    void unsavedTextIsServedUntilItIsSaved() {
        const ScriptDriver editor("old()");
        const auto before = editor.document().files();
        const QSignalSpy changes(&editor.document(), &Document::filesChanged);
        editor.type("b");
        QVERIFY(editor.window().isWindowModified());
        QCOMPARE(editor.find<QComboBox>("scriptChooser")->currentText(), "a.lua *");
        QCOMPARE(read(*editor.document().files(), "./a.lua"), "bold()");
        QCOMPARE(read(*before, "a.lua"), "old()");
        QTRY_VERIFY(!changes.isEmpty());

        QString question;
        answerNextQuestion("Cancel", &question);
        QVERIFY(!editor.window().close());
        QCOMPARE(question, "Save the changes to a.lua?");
        QTRY_VERIFY(editor.window().isActiveWindow());
        editor.press("Ctrl+Z");
        QVERIFY(!editor.window().isWindowModified());
        editor.type("c");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.file("a.lua")), "cold()");
        QVERIFY(!editor.window().isWindowModified());
    }

    void savingChangesOnlyWhatWasTyped() {
        const ScriptDriver editor("\xEF\xBB\xBFs = '\xC2\xA0'\r\n");
        editor.enter("go()");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.file("a.lua")), "\xEF\xBB\xBFgo()\r\ns = '\xC2\xA0'\r\n");

        writeFile(editor.file("a.lua"), "a\r\nb\nc\rd\n");
        QTRY_COMPARE(editor.text(), "a\nb\nc\nd\n");
        editor.press("Ctrl+Home Down");
        editor.type("x");
        editor.press("Ctrl+End");
        editor.enter("e");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(editor.file("a.lua")), "a\r\nxb\nc\rd\ne\r\n");

        writeFile(editor.file("a.lua"), "-- caf\xE9");
        QTRY_VERIFY(editor.find("scriptNotice")->isVisible());
        editor.enter("x");
        QVERIFY(!editor.document().isModified());
    }

    void aChangeOnDiskReloadsOrAsks() {
        const ScriptDriver editor("first");
        writeFile(editor.file("a.lua"), "second");
        QTRY_COMPARE(editor.text(), "second");
        QVERIFY(!editor.document().isModified());

        editor.type("my ");
        writeFile(editor.file("a.lua"), "third");
        QTRY_VERIFY(editor.notices().contains("a.lua has changed on disk"));
        answerNextQuestion("Cancel");
        QVERIFY(!editor.window().files().save());
        QCOMPARE(bytesOf(editor.file("a.lua")), "third");
        editor.clickButton("Reload");
        QCOMPARE(editor.text(), "third");

        editor.code().undo();
        writeFile(editor.file("a.lua"), "fourth");
        QTRY_VERIFY(editor.notices().contains("a.lua"));
        editor.clickButton("Keep Mine");
        QVERIFY(editor.window().files().save());
        QCOMPARE(bytesOf(editor.file("a.lua")), "my second");
    }

    void anyFileThatWasAskedForIsWatched() {
        const EditorDriver editor(threeLoops);
        QCOMPARE(editor.document().files()->look("art/hero.png"), Files::Presence::Missing);
        const QSignalSpy changes(&editor.document(), &Document::filesChanged);
        QDir().mkpath(editor.path("art"));
        writeFile(editor.path("art/hero.png"), "came");
        QTRY_COMPARE(changes.size(), 1);
        writeFile(editor.path("art/hero.png"), "changed");
        QTRY_COMPARE(changes.size(), 2);
        QFile::remove(editor.path("art/hero.png"));
        QTRY_COMPARE(changes.size(), 3);
    }

    void unsavedTextOutlivesACrash() {
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                          "/loopgraph/recovery");
        const ScriptDriver victim("kept");
        victim.type("well ");
        QTRY_VERIFY(!copies.entryList({"*.bases"}).isEmpty());
        // What an editor that dies leaves behind is its copy, without the lock.
        for (const QFileInfo& part : copies.entryInfoList({"*.loops.json", "*.path", "*.scripts", "*.bases"}))
            QVERIFY(QFile::copy(part.filePath(), copies.filePath("dead." + part.completeSuffix())));

        const EditorDriver editor;
        editor.window().files().offerRecovery();
        editor.clickButton("Recover");
        QCOMPARE(read(*editor.document().files(), "a.lua"), "well kept");
        QVERIFY(editor.window().isWindowModified() && editor.find<ScriptPane>("scriptPane")->isInFront());
        QCOMPARE(bytesOf(victim.file("a.lua")), "kept");
    }

    void thePaneFollowsTheSelectionAndOffersEveryFile() {
        const ScriptDriver editor("");
        writeFile(editor.file("lib/required.lua"), "return 1");
        editor.document().select({editor.place("b")});
        QCOMPARE(editor.pane().path(), "lib/b.lua");
        auto* chooser = editor.find<QComboBox>("scriptChooser");
        chooser->showPopup();
        chooser->hidePopup();
        QTest::keyClick(chooser, Qt::Key_Down);
        QCOMPARE(editor.text(), "return 1");
        QFile::remove(editor.file("a.lua"));
        QTRY_VERIFY(editor.notices().contains("a.lua is gone"));
        editor.clickButton("Let It Go");
        editor.document().select({editor.place("a")});
        QVERIFY(editor.find<QLabel>("scriptBlank")->text().contains("`a.lua` is not in"));
    }

    void typingIndents() {
        const ScriptDriver editor("");
        for (const char* line : {"function f(x)", "if x then -- why", "ending = {", "}", "elseif y then",
                                 "g('do')", "end", "end"})
            editor.enter(line);
        const QString typed =
            "function f(x)\n  if x then -- why\n    ending = {\n    }\n  elseif y then\n    g('do')\n  "
            "end\nend\n";
        QCOMPARE(editor.text(), typed);
        editor.press("Ctrl+A Tab Ctrl+/");
        QVERIFY(editor.text().startsWith("  -- function f(x)\n    -- if"));
        editor.press("Ctrl+/ Shift+Backtab");
        QCOMPARE(editor.text(), typed);
    }

    void luaIsColouredInBothThemes() {
        const ScriptDriver editor("local plain = '-- quoted' --[=[ opened ]]\nwhile ]=] return \"other\"");
        QVERIFY(!editor.colourOf("plain").isValid());
        QCOMPARE(editor.colourOf("quoted"), editor.colourOf("other"));
        QCOMPARE(editor.colourOf("while"), editor.colourOf("opened"));
        QCOMPARE(editor.colourOf("return"), editor.colourOf("local"));
        QVERIFY(editor.colourOf("while") != editor.colourOf("local"));
        const int onLight = editor.colourOf("local").lightness();
        applyLook(true);
        QTRY_VERIFY(editor.colourOf("local").lightness() > onLight);
        QVERIFY(!editor.document().isModified());
    }

    void findGoesRound() {
        const ScriptDriver editor("x\nhero\nx\nHero\n");
        editor.press("Ctrl+F");
        editor.type("hero");
        QCOMPARE(editor.pane().line(), 2);
        editor.press("Return");
        QCOMPARE(editor.pane().line(), 4);
        editor.press("Return");
        QCOMPARE(editor.pane().line(), 2);
        editor.press("Shift+Return Esc");
        editor.type("y");
        QCOMPARE(editor.text(), "x\nhero\nx\ny\n");
    }

    void anErrorLeadsToItsLineButDoesNotInterruptTyping() {
        const ScriptDriver editor("");
        editor.pane().showError("lib/b.lua", 3, "<b>x</b> & y");
        QCOMPARE(editor.pane().path(), "a.lua");
        auto* message = editor.find<QLabel>("scriptError");
        QVERIFY(message->isVisible() && message->textFormat() == Qt::PlainText);
        QTest::mouseClick(message, Qt::LeftButton);
        QCOMPARE(editor.pane().path(), "lib/b.lua");
        QCOMPARE(editor.pane().line(), 3);

        editor.press("Ctrl+, Ctrl+E");
        QTRY_VERIFY(!editor.pane().isInFront());
        editor.pane().showError("lib/b.lua", 2, "again");
        QVERIFY(editor.pane().isInFront() && editor.canvas().hasFocus());
        QCOMPARE(editor.pane().line(), 2);
        editor.pane().clearError();
        QVERIFY(!message->isVisible());
    }

    void aPlayTestRunsWhatIsOnTheScreen() {
        const ScriptDriver editor("function update()\n  error('boom')\nend\n");
        const QSignalSpy trace(&editor.window().playTest(), &PlayTest::traced);
        editor.press("Ctrl+End");
        editor.enter("log('unsaved')");
        editor.press("F5");
        auto* message = editor.find<QLabel>("scriptError");
        QTRY_VERIFY_WITH_TIMEOUT(message->isVisible() && message->text().contains("boom"), 20'000);
        QCOMPARE(editor.pane().line(), 2);
        QVERIFY(trace.contains({R"(0 log "unsaved")"}));
        editor.code().insertPlainText("--");
        QTRY_VERIFY_WITH_TIMEOUT(!message->isVisible(), 20'000);
        QVERIFY(editor.pane().isInFront());
    }

    void myEditorGetsTheFileAndTheLine() {
        const ScriptDriver editor("one\ntwo");
        QSettings().setValue("ownEditor", "no-such-editor");
        editor.press("Ctrl+End Shift+F4");
        QTRY_VERIFY(editor.notices().contains("no-such-editor, cannot be started"));
        QSettings().setValue("ownEditor", "cp {file} {file}.{line}");
        editor.type(" more");
        editor.clickButton("Open in My Editor");
        QTRY_COMPARE(bytesOf(editor.file("a.lua.2")), "one\ntwo more");
    }
};

QTEST_MAIN(ScriptsTest)
#include "scripts_test.moc"
