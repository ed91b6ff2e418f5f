#include <QAbstractItemView>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QUndoStack>

#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/panels/panel_driver.hpp"
#include "tests/support/ear.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr auto house = R"(
    "start": "hall", "groups": [{"id": "upstairs"}],
    "loops": [
        {"id": "hall", "position": [0, 0], "transitions": [{"on": {"choice": "Climb"}, "do": "replace", "to": "attic"}]},
        {"id": "attic", "group": "upstairs", "position": [400, 0]}])";

/// Files that lie outside the game's folder.
struct Downloads {
    QString image(const QString& name, const QColor& colour) const {
        const QString path = file(name, "");
        QImage picture(32, 18, QImage::Format_RGB32);
        picture.fill(colour);
        picture.save(path, "PNG");
        return path;
    }
    QString file(const QString& name, std::string_view bytes) const {
        return QString::fromStdString(folder.write(name.toStdString(), bytes));
    }
    QString sound(const QString& name, double left = 0.5, double right = 0.5) const {
        return file(name, steadyWav(20, left, right));
    }

    ScratchFolder folder;
};

/// Drags the files to that point and drops them. Gives what the editor said while they hovered there.
QString drop(QWidget& widget, QPoint point, const QStringList& files) {
    QList<QUrl> urls;
    for (const QString& file : files) urls << QUrl::fromLocalFile(file);
    QMimeData data;
    data.setUrls(urls);
    QWindow* window = widget.window()->windowHandle();
    const QPoint at = widget.mapTo(widget.window(), point);
    QDragEnterEvent enter(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(window, &enter);
    const QList<QWidget*> hints = allShown(*widget.window(), "dropHint");
    QString hint = hints.isEmpty() ? "" : hints.front()->accessibleDescription();
    if (!enter.isAccepted()) return hint;
    QDropEvent release(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(window, &release);
    if (release.dropAction() != Qt::CopyAction) return "The original would be deleted.";
    return allShown(*widget.window(), "dropHint").isEmpty() ? hint : "The hint has stayed.";
}

QStringList filesBeside(const EditorDriver& editor) {
    return QDir(editor.path("")).entryList(QDir::Files | QDir::Hidden, QDir::Name);
}

}  // namespace

class AssetsTest : public QObject {
    Q_OBJECT

private slots:
    void dropsOnALoopAFrameAnArrowAndTheBackground() {
        const Downloads from;
        const EditorDriver editor(house);
        Canvas& canvas = editor.canvas();
        QCOMPARE(drop(canvas, editor.bodyOf("hall"), {from.image("hall.png", Qt::red)}),
                 "Image of hall: hall.png");
        QVERIFY(editor.loop("hall").image == "hall.png");
        QCOMPARE(bytesOf(editor.path("hall.png")), bytesOf(from.image("hall.png", Qt::red)));
        QVERIFY(editor.document().selection() == Selection{editor.place("hall")});
        QCOMPARE(drop(canvas, editor.bodyOf("upstairs"), {from.sound("wind.wav")}),
                 "Music of upstairs: wind.wav");
        QVERIFY(editor.game().groups[0].music == "wind.wav");
        QVERIFY(
            drop(canvas, editor.centreOf(editor.place("hall").transitionAt(0)), {from.sound("step.wav", 0.1)})
                .startsWith("Sound of "));
        QCOMPARE(editor.loop("hall").transitions[0].sound, "step.wav");

        const QString font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
        drop(canvas, {5, 5}, {font, from.image("sky.PNG", Qt::blue)});
        QVERIFY(editor.game().theme.font == "DejaVuSans.ttf" && editor.game().image == "sky.PNG");
        QCOMPARE(editor.document().history().count(), 4);
    }

    void dropsOnThePreviewAndTheInspector() {
        const Downloads from;
        const EditorDriver editor(house);
        editor.click(editor.bodyOf("attic"));
        QWidget& preview = *editor.find("preview");
        QCOMPARE(drop(preview, preview.rect().center(), {from.image("dust.png", Qt::gray)}),
                 "Image of attic: dust.png");
        QCOMPARE(drop(*shown(*editor.find("inspector"), "text"), {9, 9}, {from.sound("bats.wav")}),
                 "Music of attic: bats.wav");
        QVERIFY(editor.loop("attic").image == "dust.png" && editor.loop("attic").music == "bats.wav");
        QCOMPARE(editor.loop("attic").text, "");
    }

    void neverOverwritesAndReusesWhatIsThere() {
        const Downloads from;
        const EditorDriver editor(house);
        const auto imageAfter = [&](const QString& file) {
            drop(editor.canvas(), editor.bodyOf("hall"), {file});
            return editor.loop("hall").image.value_or("");
        };
        QCOMPARE(imageAfter(from.image("room.png", Qt::red)), "room.png");
        const QByteArray red = bytesOf(editor.path("room.png"));
        QCOMPARE(imageAfter(from.image("room.png", Qt::green)), "room_2.png");
        QCOMPARE(imageAfter(from.image("Ünï copy.png", Qt::red)), "room.png");
        QCOMPARE(bytesOf(editor.path("room.png")), red);
        QDir(editor.path("")).mkdir("art");
        writeFile(editor.path("art/own.png"), red);
        QCOMPARE(imageAfter(editor.path("art/own.png")), "art/own.png");
        QCOMPARE(filesBeside(editor), (QStringList{"game.loops.json", "room.png", "room_2.png"}));
    }

    void explainsAFileThatCannotBeUsed() {
        const Downloads from;
        const EditorDriver editor(house);
        const QByteArray whole = bytesOf(from.image("whole.png", Qt::red));
        for (const QString& file :
             {from.file("cut.png", whole.left(50).toStdString()), from.file("<b>song.mp3", "ID3\3 and so on"),
              from.file("moving.gif", "GIF89a"), from.file("letters.ttf", "no font"),
              QString("/nowhere/gone.png")}) {
            QString message;
            answerNextQuestion("OK", &message);
            drop(editor.canvas(), editor.bodyOf("hall"), {file});
            QVERIFY2(message.contains(QFileInfo(file).fileName()), qPrintable(file + ": " + message));
        }
        QCOMPARE(editor.document().history().count(), 0);
        QCOMPARE(filesBeside(editor), QStringList{"game.loops.json"});
    }

    void asksToSaveAGameThatHasNoFolder() {
        const Downloads from;
        const EditorDriver editor;
        editor.window().files().start(gameOf(house));
        answerNextQuestion("Cancel");
        drop(editor.canvas(), editor.bodyOf("hall"), {from.image("hall.png", Qt::red)});
        QVERIFY(!editor.loop("hall").image);
        answerNextDialog(
            [&](QWidget& question) {
                answerNextFileDialog(editor.path("house.loops.json"));
                dynamic_cast<QMessageBox&>(question).button(QMessageBox::Save)->click();
            },
            "QMessageBox");
        drop(editor.canvas(), editor.bodyOf("hall"), {from.image("hall.png", Qt::red)});
        QVERIFY(editor.loop("hall").image == "hall.png");
        QCOMPARE(filesBeside(editor), (QStringList{"hall.png", "house.loops.json"}));
    }

    void browsesForAnImageAndReportsItOnceItIsGone() {
        const Downloads from;
        const EditorDriver editor(house);
        answerNextFileDialog(from.image("sky.png", Qt::blue));
        editor.clickButton("image");
        QVERIFY(editor.game().image == "sky.png");
        const QWidget& inspector = *editor.find("inspector");
        QTRY_COMPARE(shown(inspector, "image")->grab().toImage().pixelColor(30, 20), QColor(Qt::blue));
        QFile::remove(editor.path("sky.png"));
        QTRY_VERIFY(reasonsIn(inspector).contains("sky.png"));
    }

    void playsASoundBeforeItIsChosen() {
        const Ear ear;
        const Downloads from;
        const EditorDriver editor(house);
        writeFile(editor.path("a.wav"), bytesOf(from.sound("a.wav", 0.5, 0)));
        writeFile(editor.path("b.wav"), "damaged");
        writeFile(editor.path("c.wav"), bytesOf(from.sound("c.wav", 0, 0.5)));
        bool wasHeard = false;
        QString fault;
        answerNextDialog([&](QWidget& dialog) {
            clickRow(dialog, "gallery", 0);
            wasHeard = ear.hears(true, false) && !editor.game().music;
            clickRow(dialog, "gallery", 1);
            fault = shown<QLabel>(dialog, "fault")->text();
            clickRow(dialog, "gallery", 2);
            QTest::keyClick(listIn(dialog, "gallery"), Qt::Key_Return);
        });
        editor.clickButton("music");
        QVERIFY(wasHeard);
        QVERIFY(fault.contains("b.wav"));
        QVERIFY(editor.game().music == "c.wav");
        editor.clickButton("Listen");
        QVERIFY(ear.hears(false, true));
        editor.clickButton("Stop");
        QCOMPARE(shown(editor.window(), "Listen")->accessibleName(), "Listen");
    }
};

QTEST_MAIN(AssetsTest)
#include "assets_test.moc"
