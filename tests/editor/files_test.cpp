#include <csignal>

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>

#include <sys/resource.h>

#include "core/disk/game_file.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view twoLoops = R"("start": "a", "x-tool": {"deep": [1, 2]}, "loops": [
    {"id": "a", "position": [0, 0], "glow": 3, "transitions": [{"on": {"after": 0.5}, "do": "replace", "to": "b", "x-why": "pace"}]},
    {"id": "b", "position": [300, 0]}])";

void nudge(const EditorDriver& editor, std::string_view id) {
    editor.click(editor.bodyOf(id));
    editor.press("Down");
}

QStringList recoveryCopies() {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return QDir(data + "/loopgraph/recovery").entryList({"*.loops.json"});
}

}  // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void savingWithoutAChangeLeavesTheFileAlone() {
        EditorDriver editor;
        editor.openCopy("tests/cases/files/utf16-little-endian.loops.json");
        const QString path = editor.document().path();
        const QByteArray original = bytesOf(path);
        const QDateTime written = QFileInfo(path).lastModified();
        QVERIFY(editor.window().windowTitle().contains("utf16-little-endian.loops.json"));
        editor.press("Ctrl+S");
        QCOMPARE(QFileInfo(path).lastModified(), written);
        nudge(editor, "won");
        editor.press("Ctrl+S");
        QVERIFY(bytesOf(path).contains("\"position\""));
        editor.press("Ctrl+Z Ctrl+S");
        QCOMPARE(bytesOf(path), original);
    }

    void movingALoopChangesOneLineAndKeepsUnknownFields() {
        const EditorDriver editor(twoLoops, "Мои игры/café 1/игра.loops.json");
        QByteArray expected = bytesOf(editor.document().path());
        QVERIFY(expected.contains("x-why") && expected.contains("glow") && expected.contains("deep"));
        nudge(editor, "a");
        QVERIFY(editor.window().isWindowModified());
        editor.press("Ctrl+S");
        QVERIFY(!editor.window().isWindowModified());
        QCOMPARE(bytesOf(editor.document().path()), expected.replace("[0, 0]", "[0, 10]"));
    }

    void aDecimalCommaDoesNotReachTheFile() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        const EditorDriver editor(twoLoops);
        editor.click(editor.centreOf(Place::loop(0).transitionAt(0)));
        editor.press("F2");
        editor.type("after 1.5 s");
        editor.press("Ctrl+S");
        QVERIFY(bytesOf(editor.document().path()).contains("{\"after\": 1.5}"));
    }

    void aDraftOpensAndSaves() {
        EditorDriver editor;
        editor.openCopy("tests/cases/files/misspelt-target.loops.json");
        nudge(editor, "title");
        editor.press("Ctrl+S");
        QCOMPARE(loadGame(editor.document().path().toStdString()), editor.game());
    }

    void anUnreadableFileIsPlacedAndNeverOverwritten() {
        EditorDriver editor(twoLoops);
        const QString path = editor.document().path();
        editor.openCopy("tests/cases/files/missing-comma.loops.json");
        QTRY_VERIFY(editor.notices().contains("missing-comma.loops.json:16:"));
        QCOMPARE(editor.document().path(), path);

        writeFile(path, "<<<<<<< HEAD\n{}");
        QTRY_VERIFY(editor.notices().contains("merge conflict"));
        nudge(editor, "a");
        answerNextQuestion("Save");
        editor.press("Ctrl+S");
        QCOMPARE(bytesOf(path), "<<<<<<< HEAD\n{}");
        QVERIFY(editor.document().isModified());
    }

    void aNewGameAsksWhereToBeSaved() {
        const EditorDriver editor;
        editor.clickButton("Arcade");
        answerNextFileDialog(editor.path("mine"));
        editor.press("Ctrl+S");
        QCOMPARE(loadGame(editor.path("mine.loops.json").toStdString()), editor.game());
        QCOMPARE(FileMenu::recentFiles(), QStringList{editor.path("mine.loops.json")});
    }

    void quittingAsksBeforeLosingChanges() {
        const EditorDriver editor(twoLoops, "<b>x & y.loops.json");
        nudge(editor, "a");
        QString question;
        answerNextQuestion("Cancel", &question);
        editor.press("Ctrl+Q");
        QVERIFY(question.contains("<b>x & y.loops.json"));
        QVERIFY(editor.window().isVisible());
        answerNextQuestion("Save");
        QVERIFY(editor.window().close());
        QVERIFY(bytesOf(editor.document().path()).contains("[0, 10]"));
    }

    void aFullDiskLeavesTheOldFileWhole() {
        const EditorDriver editor(twoLoops);
        const QByteArray original = bytesOf(editor.document().path());
        nudge(editor, "a");
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tiny);
        editor.press("Ctrl+S");
        setrlimit(RLIMIT_FSIZE, &usual);
        QTRY_VERIFY(editor.notices().contains("not saved"));
        QCOMPARE(bytesOf(editor.document().path()), original);
        QVERIFY(editor.document().isModified());
    }

    void aChangeOnDiskReloadsACleanDocumentAndAsksAboutAChangedOne() {
        const EditorDriver editor(twoLoops);
        const QString path = editor.document().path();
        writeFile(path, bytesOf(path).replace("\"b\"", "\"pulled\""));
        QTRY_VERIFY(editor.has("pulled"));
        QVERIFY(!editor.document().isModified());

        nudge(editor, "a");
        writeFile(path, bytesOf(path).replace("\"pulled\"", "\"again\""));
        QTRY_VERIFY(editor.notices().contains("changed on disk"));
        QVERIFY(editor.has("pulled"));
        editor.clickButton("Reload");
        QVERIFY(editor.has("again"));
        editor.press("Ctrl+Z");
        QCOMPARE(editor.loop("a").position, (Point{0, 10}));
    }

    void aVanishedFileIsWrittenAgain() {
        const EditorDriver editor(twoLoops);
        QFile::remove(editor.document().path());
        QTRY_VERIFY(editor.document().isModified());
        editor.press("Ctrl+S");
        QCOMPARE(loadGame(editor.document().path().toStdString()), editor.game());
    }

    void aDroppedFileOpens() {
        const EditorDriver editor;
        QMimeData dropped;
        dropped.setUrls(
            {QUrl::fromLocalFile(QString::fromStdString(sourcePath("tests/cases/games/cloak.loops.json")))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&editor.window(), &enter);
        QApplication::sendEvent(&editor.window(), &drop);
        QTRY_VERIFY(editor.has("foyer"));
    }

    void theWindowsLayoutIsRemembered() {
        {
            const EditorDriver editor;
            editor.find("outlineDock")->close();
            editor.press("Ctrl+Q");
        }
        const EditorDriver editor;
        QVERIFY(!editor.find("outlineDock")->isVisible());
        QVERIFY(editor.find("inspectorDock")->isVisible());
    }

    void theWorkOfAKilledEditorIsOffered() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("victim.loops.json");
        saveGame(path.toStdString(), gameOf(twoLoops));
        QProcess victim;
        victim.start(QString::fromStdString(programPath("loopgraph-editor")), {path});
        // A search fails if any window goes while it looks.
        const QStringList focusIt{"search", "--onlyvisible", "--name", "victim", "windowfocus", "--sync"};
        QVERIFY(QTest::qWaitFor([&] { return QProcess::execute("xdotool", focusIt) == 0; }, 60'000));
        QTRY_VERIFY_WITH_TIMEOUT(
            QProcess::execute("xdotool", {"key", "ctrl+a", "Delete"}) == 0 && !recoveryCopies().isEmpty(),
            30'000);
        victim.kill();
        victim.waitForFinished();

        {
            const EditorDriver editor;
            editor.window().files().offerRecovery();
            QTRY_VERIFY(editor.notices().contains(path));
            editor.clickButton("Recover");
            QCOMPARE(editor.document().path(), path);
            QVERIFY(editor.game().loops.empty() && editor.document().isModified());
            QCOMPARE(loadGame(path.toStdString()), gameOf(twoLoops));
        }
        QCOMPARE(recoveryCopies(), QStringList());
    }

    void withoutADisplayTheProgramSaysSo() {
        QProcess editor;
        editor.start("env", {"-u", "DISPLAY", "-u", "QT_QPA_PLATFORM",
                             QString::fromStdString(programPath("loopgraph-editor"))});
        QVERIFY(editor.waitForFinished());
        QCOMPARE(editor.exitCode(), 2);
        QCOMPARE(editor.readAllStandardError().count('\n'), 1);
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
