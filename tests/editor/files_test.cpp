#include <csignal>

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>
#include <QTimer>
#include <QUndoStack>

#include <sys/fsuid.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/disk/game_file.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view twoLoops = R"("start": "a", "x-tool": {"deep": [1, 2]}, "loops": [
    {"id": "a", "position": [0, 0], "glow": 3, "transitions": [{"on": {"after": 0.5}, "do": "replace", "to": "b", "x-why": "pace"}]},
    {"id": "b", "position": [300, 0]}])";

constexpr std::string_view scripted =
    R"("start": "a", "loops": [{"id": "a", "position": [0, 0], "script": "a.lua"}])";

void nudge(const EditorDriver& editor, std::string_view id) {
    editor.click(editor.bodyOf(id));
    editor.press("Down");
}

QStringList recoveryCopies() {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return QDir(data + "/loopgraph/recovery").entryList({"*.loops.json"});
}

/// The disk is full for as long as the result lives.
auto fillTheDisk() {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{20, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    return qScopeGuard([=] {
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
    });
}

/// Likewise. Permissions do not bind root, so this thread uses files as another user meanwhile.
auto makeReadOnly(const QString& folder) {
    const QFile::Permissions usual = QFile::permissions(folder);
    chmod(QFile::encodeName(folder).constData(), 0555);
    constexpr uid_t nobody = 65534;
    if (geteuid() == 0) setfsuid(nobody);
    return qScopeGuard([=] {
        setfsuid(geteuid());
        QFile::setPermissions(folder, usual);
    });
}

/// Another editor, which has deleted all the loops of that game, and has made its copy of that.
void startVictim(QProcess& victim, const QString& path) {
    saveGame(path.toStdString(), gameOf(twoLoops));
    victim.start(QString::fromStdString(programPath("loopgraph-editor")), {path});
    // A search fails if any window goes while it looks.
    const QStringList focusIt{"search", "--onlyvisible", "--name", "victim", "windowfocus", "--sync"};
    QVERIFY(QTest::qWaitFor([&] { return QProcess::execute("xdotool", focusIt) == 0; }, 60'000));
    QTRY_VERIFY_WITH_TIMEOUT(
        QProcess::execute("xdotool", {"key", "ctrl+a", "Delete"}) == 0 && !recoveryCopies().isEmpty(),
        30'000);
}

void openScript(const EditorDriver& editor) {
    writeFile(editor.path("a.lua"), "-- Longer than the room on a full disk.\n");
    editor.document().select({editor.place("a")});
    editor.press("F4");
}

}  // namespace

class EditorFilesTest : public QObject {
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

    void aSaveThatCannotWriteLosesNothing_data() {
        QTest::addColumn<bool>("isFull");
        QTest::addColumn<QString>("file");
        for (const char* file : {"game.loops.json", "a.lua"}) {
            QTest::addRow("full disk, %s", file) << true << file;
            QTest::addRow("read-only folder, %s", file) << false << file;
        }
    }

    void aSaveThatCannotWriteLosesNothing() {
        QFETCH(bool, isFull);
        QFETCH(QString, file);
        const EditorDriver editor(scripted);
        openScript(editor);
        const QByteArray original = bytesOf(editor.path(file));
        file == "a.lua" ? editor.type("x") : nudge(editor, "a");
        const auto saveDespite = [&](const auto& /*trouble*/) { editor.find<QAction>("save")->trigger(); };
        isFull ? saveDespite(fillTheDisk()) : saveDespite(makeReadOnly(editor.path({})));
        QTRY_VERIFY(editor.notices().contains("not saved"));
        QVERIFY2(editor.notices().contains(file + ": Cannot write"), qPrintable(editor.notices()));
        QCOMPARE(bytesOf(editor.path(file)), original);
        QCOMPARE(QDir(editor.path({})).entryList(QDir::Files | QDir::Hidden).size(), 2);
        QVERIFY(editor.document().isModified());

        editor.press("Ctrl+S");
        QVERIFY(bytesOf(editor.path(file)) != original);
        QVERIFY(!editor.document().isModified() && editor.notices().isEmpty());
    }

    void aFailedSaveKeepsTheWindowOpen() {
        const EditorDriver editor(twoLoops);
        nudge(editor, "a");
        const auto full = fillTheDisk();
        answerNextQuestion("Save");
        QVERIFY(!editor.window().close());
    }

    void saveAsCompletesTheNameAndAsksBeforeItReplacesThat() {
        const EditorDriver editor(twoLoops);
        const QString first = editor.document().path();
        const QByteArray before = bytesOf(first);
        for (const char* typed : {"cave-v1.2", "cave-v1.2.LOOPS.json", "other.json"}) {
            answerNextFileDialog(editor.path(typed));
            answerNextQuestion("Same Game");
            QVERIFY(editor.window().files().saveAs());
        }
        QCOMPARE(QDir(editor.path("")).entryList(QDir::Files, QDir::Name).join(' '),
                 "cave-v1.2.LOOPS.json cave-v1.2.loops.json game.loops.json other.loops.json");

        editor.document().edit("Retitle", [](Game& game) { game.title = "Newer"; });
        const auto saveOverTheFirst = [&](QMessageBox::StandardButton answer) {
            bool wasAsked = false;
            QTimer watch;
            watch.callOnTimeout([&] {
                if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                    if (box->text().contains("new game")) return box->defaultButton()->click();
                    wasAsked = box->text().contains("game.loops.json");
                    box->button(answer)->click();
                } else if (auto* again = qobject_cast<QDialog*>(QApplication::activeModalWidget());
                           again && wasAsked) {
                    again->reject();
                }
            });
            watch.start(10);
            answerNextFileDialog(editor.path("game"));
            editor.window().files().saveAs();
            return wasAsked;
        };
        QVERIFY(saveOverTheFirst(QMessageBox::No));
        QCOMPARE(bytesOf(first), before);
        QVERIFY(saveOverTheFirst(QMessageBox::Yes));
        QVERIFY(bytesOf(first).contains("Newer"));
    }

    void saveAsTakesUnsavedScriptsAlong() {
        const EditorDriver editor(scripted);
        openScript(editor);
        editor.type("x");
        QDir().mkpath(editor.path("elsewhere"));
        answerNextFileDialog(editor.path("elsewhere/game"));
        answerNextQuestion("Same Game");
        editor.press("Ctrl+Shift+S");
        QCOMPARE(bytesOf(editor.path("elsewhere/a.lua")), "x" + bytesOf(editor.path("a.lua")));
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

    void aVanishedFileIsWrittenAgain_data() {
        QTest::addColumn<QString>("doomed");
        for (const char* doomed : {"game.loops.json", "a.lua"}) QTest::newRow(doomed) << doomed;
    }

    void aVanishedFileIsWrittenAgain() {
        QFETCH(QString, doomed);
        const EditorDriver editor(scripted);
        openScript(editor);
        const QByteArray script = bytesOf(editor.path("a.lua"));
        QVERIFY(QFile::remove(editor.path(doomed)));
        QTRY_COMPARE(editor.document().history().isClean(), doomed == "a.lua");
        QTRY_COMPARE(editor.document().scripts().isModified(), doomed != "game.loops.json");
        editor.press("Ctrl+S");
        QCOMPARE(loadGame(editor.document().path().toStdString()), editor.game());
        QCOMPARE(bytesOf(editor.path("a.lua")), script);
    }

    void aFileThatWasCutShortLeavesTheGameUnsavedUntilItIsWhole() {
        const EditorDriver editor(twoLoops);
        const QString path = editor.document().path();
        QByteArray whole = bytesOf(path);
        writeFile(path, whole.left(40));
        QTRY_VERIFY(editor.document().isModified());
        writeFile(path, whole.replace("\"b\"", "\"mended\""));
        QTRY_VERIFY(editor.has("mended") && !editor.document().isModified());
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

    void theWorkOfAnEditorKilledInMidSaveIsOffered() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("victim.loops.json");
        QProcess victim;
        startVictim(victim, path);
        // The signal for a file past this size comes in the middle of writing it.
        const rlimit tiny{20, 20};
        const rlimit noDump{0, 0};
        QCOMPARE(prlimit(static_cast<pid_t>(victim.processId()), RLIMIT_CORE, &noDump, nullptr), 0);
        QCOMPARE(prlimit(static_cast<pid_t>(victim.processId()), RLIMIT_FSIZE, &tiny, nullptr), 0);
        QProcess::execute("xdotool", {"key", "ctrl+s"});
        QVERIFY(victim.waitForFinished());
        QCOMPARE(victim.exitCode(), SIGXFSZ);

        {
            // The copy outlasts a recovery that cannot make one of its own.
            const EditorDriver editor;
            editor.window().files().offerRecovery();
            const auto full = fillTheDisk();
            editor.clickButton("Recover");
        }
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

QTEST_MAIN(EditorFilesTest)
#include "files_test.moc"
