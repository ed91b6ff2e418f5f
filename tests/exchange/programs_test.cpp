#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QImage>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QXmlStreamReader>

#include "core/disk/game_file.hpp"
#include "editor/tools/pack/pack.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/cli/call.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr const char* flow = "digraph {\nrankdir=LR\ntitle -> cave [label=play]\ncave -> won }";
constexpr const char* noDisplay = R"(exec env -u DISPLAY QT_QPA_PLATFORM=xcb "$@")";

QString textsOfSvg(const QByteArray& svg) {
    QString texts;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            texts += xml.readElementText() + '\n';
    }
    return xml.hasError() ? xml.errorString() : texts;
}

}  // namespace

class ProgramsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void anImportIsLaidOutAndPlays() {
        const ScratchFolder folder;
        const std::string game = folder.path("flow.loops.json");
        Call import({"import", folder.write("flow.GV", concat("\uFEFF", flow, "\r\n")), "-o", game},
                    noDisplay);
        QCOMPARE(import.finish(), 0);
        VERIFY_CONTAINS(import.err, "flow.GV:2: note: Styles and settings are left out: `rankdir`.");
        for (const Loop& loop : loadGame(game).loops) QVERIFY(loop.position);
        QCOMPARE(Call({"check", game}).finish(), 0);
        Call run({"run", game, "--play", "-", "--trace"});
        QCOMPARE(run.finish("signal play\nstep\nsignal next\nstep\n"), 0);
        VERIFY_CONTAINS(run.out, "won");
    }

    void notesGetPlacesOfTheirOwn() {
        const ScratchFolder folder;
        for (const std::size_t count : {3, 150}) {
            std::string diagram = "stateDiagram\n";
            for (std::size_t i = 0; i < count; ++i) diagram += "note left of a : hard\n";
            const std::string game = folder.path(concat(count, ".loops.json"));
            QCOMPARE(Call({"import", folder.write("notes.mmd", diagram), "-o", game}).finish(), 0);
            std::set<std::pair<double, double>> places;
            for (const Note& note : loadGame(game).notes) places.emplace(note.position.x, note.position.y);
            QCOMPARE(places.size(), count);
        }
    }

    void nothingIsOverwrittenUnaskedOrWrittenInVain() {
        const ScratchFolder folder;
        const std::string diagram = folder.write("flow.dot", flow);
        const std::string mine = folder.write("mine.svg", "mine");
        const std::string game = sourcePath("tests/cases/games/cloak.loops.json");
        const std::vector<std::pair<std::vector<std::string>, std::string>> refusals{
            {{"import", diagram, "-o", mine}, "--force"},
            {{"import", diagram, "-o", diagram, "--force"}, "the file that is read"},
            {{"import", mine, "-o", folder.path("new")}, ".dot or .gv"},
            {{"import", folder.write("wrong.mmd", flow), "-o", mine, "--force"}, "wrong.mmd:1:1:"},
            {{"export", game, "-o", mine}, "--force"},
            {{"export", game, "-o", folder.path("new.gif")}, "must end in"},
            {{"export", sourcePath("tests/cases/games/mario.loops.json"), "-o", folder.path("new.png"),
              "--scale", "16"},
             "with --scale"}};
        for (const auto& [arguments, message] : refusals) {
            Call call(arguments);
            QCOMPARE(call.finish(), 2);
            VERIFY_CONTAINS(call.err, message);
        }
        QCOMPARE(folder.listing(), "flow.dot mine.svg wrong.mmd");
        QCOMPARE(readBytes(diagram) + readBytes(mine), concat(flow, "mine"));
        QCOMPARE(Call({"export", game, "-o", mine, "--force"}).finish(), 0);
        VERIFY_CONTAINS(readBytes(mine), "<svg");
    }

    void picturesNeedNoDisplayAndKeepTextAsText() {
        const ScratchFolder folder;
        const std::string game = folder.path("game.loops.json");
        Game hostile = gameOf(R"("start": "a", "loops": [{"id": "a"}])");
        hostile.title = "</title>&";
        hostile.loops.update(0, [](Loop& loop) { loop.label = "<script>\"&\n\x01]]>"; });
        saveGame(game, hostile);
        const auto picture = [&](const std::string& name, std::vector<std::string> options = {}) {
            options.insert(options.begin(), {"export", game, "-o", folder.path(name)});
            Call call(options, noDisplay);
            return call.finish() == 0 && call.err.empty()
                       ? QByteArray::fromStdString(readBytes(folder.path(name)))
                       : QByteArray();
        };
        VERIFY_CONTAINS(textsOfSvg(picture("a.svg")).toStdString(), "<script>\"&\n");
        QVERIFY(picture("a.pdf").contains("/ToUnicode"));
        const QImage light = QImage::fromData(picture("light.png"));
        const QImage dark = QImage::fromData(picture("dark.png", {"--dark", "--scale", "2"}));
        QCOMPARE(dark.size(), light.size() * 2);
        QVERIFY(light.pixelColor(0, 0).lightness() > 200 && dark.pixelColor(0, 0).lightness() < 60);
        QVERIFY(light.convertToFormat(QImage::Format_Indexed8).colorCount() > 20);
    }

    void aDroppedDiagramIsAnUnsavedGame() {
        const EditorDriver editor;
        writeFile(editor.path("flow.dot"), flow);
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(editor.path("flow.dot"))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&editor.window(), &enter);
        QApplication::sendEvent(&editor.window(), &drop);
        QTRY_VERIFY(editor.has("cave"));
        QVERIFY(editor.window().isWindowModified());
        QTRY_VERIFY(editor.notices().contains("Line 2: Styles and settings are left out: `rankdir`."));
        answerNextDialog([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); });
        editor.press("Ctrl+S");
        QCOMPARE(loadGame(editor.path("flow.loops.json").toStdString()), editor.game());
        QCOMPARE(bytesOf(editor.path("flow.dot")), flow);
    }

    void aBadDiagramLeavesTheGameAndALongListIsOffered() {
        const EditorDriver editor(R"("loops": [{"id": "mine"}])");
        writeFile(editor.path("a.mmd"), "\npie");
        answerNextFileDialog(editor.path("a.mmd"));
        editor.find<QAction>("import")->trigger();
        QTRY_VERIFY(editor.notices().contains("a.mmd:2:1:"));
        QVERIFY(editor.has("mine"));

        QByteArray graph = "digraph {";
        for (const char c : std::string_view("uvwxyz"))
            graph += QByteArray("\na -> b [label=l headlabel=") + c + "]";
        writeFile(editor.path("a.dot"), graph + '}');
        QVERIFY(editor.window().files().open(editor.path("a.dot")));
        QTRY_VERIFY(editor.notices().contains("`u`"));
        editor.clickButton("Show All 8");
        QVERIFY(editor.find<QPlainTextEdit>("remarks")->toPlainText().contains(
            "Line 7: An edge's second label, `z`"));
    }

    void theEditorExportsWhatItShows() {
        const EditorDriver editor(R"("loops": [{"id": "mine"}])");
        answerNextFileDialog(editor.path("picture"));
        editor.find<QAction>("export-diagram")->trigger();
        QCOMPARE(textsOfSvg(bytesOf(editor.path("picture.svg"))), "mine\n");
        answerNextFileDialog(editor.path("picture.gif"));
        editor.find<QAction>("export-diagram")->trigger();
        QTRY_VERIFY(editor.notices().contains("The diagram was not exported."));
    }

    void theEditorExportsADesignDocumentOrSaysWhatToRun() {
        const EditorDriver editor(R"("title": "A & B", "start": "mine", "loops": [{"id": "mine"}])");
        answerNextFileDialog(editor.path("flow.html"));
        editor.find<QAction>("export-diagram")->trigger();
        const bool isWritten = QFile::exists(editor.path("flow.html"));
        QCOMPARE(isWritten, pack::hasWebRuntime());
        QTRY_VERIFY(editor.notices().contains(isWritten ? "The design document is in" : "./dev web"));
        if (isWritten) QVERIFY(bytesOf(editor.path("flow.html")).contains("<title>A &amp; B</title>"));
    }

    void savingElsewhereLeavesAnotherFileOfTheSameNameAlone() {
        const EditorDriver editor(R"("loops": [{"id": "a", "script": "a.lua"}])", "old/game.loops.json");
        QDir().mkpath(editor.path("new"));
        writeFile(editor.path("old/a.lua"), "-- old");
        writeFile(editor.path("new/a.lua"), "-- new");
        QString question;
        answerNextFileDialog(editor.path("new/game.loops.json"));
        answerNextQuestion("Same Game", &question);
        QVERIFY(editor.window().files().saveAs());
        QVERIFY(question.contains("other files called a.lua"));
        QCOMPARE(bytesOf(editor.path("new/a.lua")), "-- new");
    }
};

QTEST_MAIN(ProgramsTest)
#include "programs_test.moc"
