#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QTextBlock>

#include "editor/dialogue/screenplay_editor.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

class WriterDriver : public EditorDriver {
public:
    WriterDriver()
        : EditorDriver(R"("start": "hall", "variables": [{"name": "has_key", "initial": false}], "loops": [
              {"id": "hall", "position": [0, 0], "transitions": [{"on": {"choice": "Ask"}, "do": "replace", "to": "yard"}]},
              {"id": "yard", "position": [300, 0]}])") {
        writeIn("hall");
    }

    void writeIn(std::string_view id) const {
        click(bodyOf(id));
        press("Ctrl+Shift+D");
    }

    ScreenplayEditor& pane() const {
        return *static_cast<ScreenplayEditor*>(find<QPlainTextEdit>("screenplay"));
    }
    QString text() const { return pane().toPlainText(); }
    const DialogueLines& lines(std::string_view id = "hall") const { return loop(id).lines; }

    void dropImage(QWidget& target, QPoint point, const QString& name) const {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(uint(qHash(name)) | 0xff000000U);
        image.save(path(name));
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(path(name))});
        QDragEnterEvent entering(point, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent dropping(point, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QApplication::sendEvent(&target, &entering);
        QApplication::sendEvent(&target, &dropping);
        QApplication::processEvents();
    }
};

}  // namespace

class DialoguePaneTest : public QObject {
    Q_OBJECT

private slots:
    void typingWritesLinesAndUndoTakesOneBackAtATime() {
        const WriterDriver editor;
        editor.enter("It is 10:30.");
        editor.enter("");
        editor.type("[has_key]  Smith: Well?");
        QVERIFY(editor.lines() == (DialogueLines{{"", "It is 10:30."}, {"Smith", "Well?", "", "has_key"}}));
        QCOMPARE(editor.text(), "It is 10:30.\n\n[has_key]  Smith: Well?");
        QCOMPARE(editor.game().version, 2);

        editor.press("Ctrl+Z");
        QCOMPARE(editor.text(), "It is 10:30.");
        editor.press("Ctrl+Y");
        editor.press("Shift+Return");
        editor.type("Speak.");
        QCOMPARE(editor.lines().back().text, "Well?\nSpeak.");
        editor.press("Ctrl+Z Ctrl+Z Ctrl+Z");
        QCOMPARE(editor.text(), "");
        QVERIFY(!editor.document().isModified());
    }

    void aDoubleClickOnAStoryboardsPanelOpensItsDialogue() {
        const WriterDriver editor;
        editor.press("Ctrl+B");
        editor.doubleClick(editor.centreOf(editor.place("yard")));
        editor.type("Rain.");
        QVERIFY(editor.lines("yard") == (DialogueLines{{"", "Rain."}}));
    }

    void aTransitionHasLinesOfItsOwn() {
        const WriterDriver editor;
        editor.type("Hello.");
        QTest::keyClick(editor.find<QComboBox>("dialogue of"), Qt::Key_Down);
        QCOMPARE(editor.text(), "");
        editor.type("No idea.");
        QVERIFY(editor.loop("hall").transitions[0].lines == (DialogueLines{{"", "No idea."}}));
        QVERIFY(editor.lines() == (DialogueLines{{"", "Hello."}}));
        editor.document().select({});
        QVERIFY(editor.pane().isReadOnly());
    }

    void tabCompletesSpeakersAndVariablesButEnterDoesNot() {
        const WriterDriver editor;
        editor.enter("Nora: Hi.");
        editor.enter("No");
        for (const char* start : {"[ha", "] n", "It is {"}) {
            editor.type(start);
            editor.press("Tab");
        }
        QCOMPARE(editor.text(), "Nora: Hi.\nNo\n[has_key] Nora: It is {has_key}");
    }

    void aProblemShowsAtItsLineAndCanBeFixed() {
        const WriterDriver editor;
        editor.enter("Fine.");
        editor.type("[met] Hello again.");
        const QLabel& problem = *editor.find<QLabel>("problem of the line");
        QVERIFY(problem.text().contains("`met`"));
        QVERIFY(!ReadParagraph::of(editor.pane().document()->firstBlock())->problem);
        editor.clickButton("Create It");
        QVERIFY(editor.game().variables.back() == (Variable{"met", false}));
        QVERIFY(!problem.text().contains("`met`"));
    }

    void variablesCanBeCreatedFromALaterLine() {
        const WriterDriver editor;
        editor.enter("You have {gold} coins, {met: friend|stranger}.");
        editor.type("Fine.");
        editor.clickButton("Create It");
        QVERIFY(editor.game().variables.at(1) == (Variable{"gold", std::int64_t{0}}));
        QVERIFY(editor.game().variables.at(2) == (Variable{"met", false}));
    }

    void aColonWithinASentenceMakesNoSpeaker() {
        const WriterDriver editor;
        editor.enter("Behind the jam: one can of oil.");
        editor.enter("Old man: Mine!");
        editor.type("Smith: well, well.");
        QVERIFY(editor.lines() == (DialogueLines{{"", "Behind the jam: one can of oil."},
                                                 {"Old man", "Mine!"},
                                                 {"Smith", "well, well."}}));
    }

    void aPortraitIsDroppedOnceForASpeaker() {
        const WriterDriver editor;
        editor.type("Smith: One.");
        editor.writeIn("yard");
        editor.enter("Smith: Two.");
        editor.dropImage(*editor.pane().viewport(), {40, 12}, "smith.png");
        QCOMPARE(editor.lines()[0].image, "smith.png");
        editor.press("Ctrl+End");
        editor.enter("");
        editor.type("Smith: Three.");
        QCOMPARE(editor.lines("yard")[1].image, "smith.png");
        QVERIFY(!editor.text().contains("png"));

        editor.dropImage(*editor.pane().viewport(), {40, 12}, "cross.png");
        QVERIFY(editor.text().startsWith("Smith <cross.png>: Two."));
        QWidget* speaker = editor.find("speakers")->childAt(12, 12);
        editor.dropImage(*speaker, {5, 5}, "older.png");
        QCOMPARE(editor.lines()[0].image, "older.png");
        QCOMPARE(editor.lines("yard")[0].image, "cross.png");
        QCOMPARE(editor.lines("yard")[1].image, "older.png");
    }

    void thePreviewIsToldTheCursorsLine() {
        const WriterDriver editor;
        std::size_t line = 9;
        connect(&editor.document(), &Document::linePicked, &editor.pane(),
                [&](const Place&, std::size_t picked) { line = picked; });
        for (const char* text : {"One.", "", "Two."}) editor.enter(text);
        editor.type("3");
        QCOMPARE(line, 2U);
        editor.press("Up");
        QCOMPARE(line, 1U);
    }

    void bothSearchesJumpToTheLine() {
        const WriterDriver editor;
        for (const char* text : {"One.", "Smith: The butler had the candlestick.", "Three."})
            editor.enter(text);
        for (const char* keys : {"Ctrl+K", "Ctrl+F"}) {
            editor.writeIn("yard");
            editor.press(keys);
            editor.enter("CANDLE butler");
            QVERIFY(editor.document().selection() == Selection{editor.place("hall")});
            QTRY_VERIFY(editor.pane().hasFocus());
            QCOMPARE(editor.pane().textCursor().blockNumber(), 1);
        }
    }
};

QTEST_MAIN(DialoguePaneTest)
#include "dialogue_pane_test.moc"
