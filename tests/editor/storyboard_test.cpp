// The storyboard, Continue and Options, former names and the notice of an upgrade, in the real window.

#include <QAction>
#include <QDir>
#include <QScopeGuard>
#include <QUndoStack>

#include "core/disk/game_file.hpp"
#include "editor/picture/picture.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

using Names = std::vector<std::string>;

constexpr auto crowded = R"("start": "title", "groups": [{"id": "rooms"}], "loops": [
    {"id": "title", "kind": "title", "position": [0, 0], "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "hall"}]},
    {"id": "hall", "group": "rooms", "position": [200, 0], "music": "loud",
     "transitions": [{"on": {"signal": "fell"}, "do": "replace", "to": "lost"}]},
    {"id": "lost", "kind": "game-over", "position": [0, 60]}])";

void paintFile(const QString& file, QColor colour, QSize size = {64, 36}) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(colour);
    image.save(file);
}

bool boxesOverlap(const EditorDriver& editor) {
    const auto box = [&](std::size_t loop) { return editor.canvas().diagram().rectOf(Place::loop(loop)); };
    for (std::size_t a = 0; a < editor.game().loops.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (box(a).intersects(box(b))) return true;
        }
    }
    return false;
}

int pixelsOf(const QImage& image, QColor colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb();
    }
    return count;
}

void rename(const EditorDriver& editor, const char* from, const char* to) {
    editor.click(editor.bodyOf(from));
    editor.press("F2");
    editor.enter(to);
}

}  // namespace

class StoryboardTest : public QObject {
    Q_OBJECT

private slots:
    void aLookAtTheStoryboardChangesNothing() {
        const EditorDriver editor(crowded);
        editor.press("Ctrl+B");
        QVERIFY(editor.canvas().diagram().rectOf(editor.place("hall")).height() > 100);
        QVERIFY(!boxesOverlap(editor));
        QVERIFY(editor.find<QAction>("storyboard")->isChecked());
        editor.press("Ctrl+B");
        QVERIFY(editor.canvas().diagram().rectOf(editor.place("hall")).height() < 100);
        QVERIFY(!editor.document().isModified());
    }

    void eachNewSceneComesIntoView() {
        const EditorDriver editor(crowded);
        editor.click(editor.bodyOf("hall"));
        for (const char* name : {"one", "two", "three", "four", "five"}) {
            editor.press("C");
            editor.enter(name);
            editor.enter("Go on");
            QVERIFY2(
                editor.canvas().visibleScene().contains(editor.canvas().diagram().rectOf(editor.place(name))),
                name);
            editor.click(editor.bodyOf(name));
        }
    }

    void aNewGameGetsAFolderOfItsOwn() {
        const EditorDriver editor;
        const QByteArray home = qgetenv("HOME");
        const auto restore = qScopeGuard([&] { qputenv("HOME", home); });
        QDir().mkpath(editor.path("home"));
        qputenv("HOME", editor.path("home").toUtf8());
        answerNextFileDialog(editor.path("home/keeper"));
        editor.press("Ctrl+S");
        QCOMPARE(editor.document().path(), editor.path("home/keeper/keeper.loops.json"));
        editor.press("Ctrl+N");
        answerNextFileDialog("ferry");
        editor.press("Ctrl+S");
        QCOMPARE(editor.document().path(), editor.path("home/ferry/ferry.loops.json"));
    }

    void aBoxShowsTheImageThatItInheritsAndFollowsItsFile() {
        const EditorDriver editor(crowded);
        paintFile(editor.path("hall.png"), Qt::red);
        editor.press("Ctrl+B");
        editor.document().edit("Image", [](Game& game) {
            game.groups.update(0, [](Group& rooms) { rooms.image = "hall.png"; });
        });
        const auto colourOfHall = [&] {
            return editor.canvas().grab().toImage().pixelColor(editor.centreOf(editor.place("hall")));
        };
        QTRY_COMPARE(colourOfHall(), QColor(Qt::red));
        paintFile(editor.path("hall.png"), Qt::blue);
        QTRY_COMPARE(colourOfHall(), QColor(Qt::blue));

        const GameFolder folder(editor.document().path().toStdString());
        exportPicture(editor.game(), editor.path("out.png").toStdString(), {.files = &folder});
        QVERIFY(pixelsOf(QImage(editor.path("out.png")), Qt::blue) > 160 * 90);

        writeFile(editor.path("hall.png"), "damaged");
        QTRY_VERIFY(colourOfHall() != QColor(Qt::blue));
    }

    void thumbnailsStayWithinTheirBudget() {
        const QTemporaryDir folder;
        paintFile(folder.filePath("0.png"), Qt::green, {1024, 1024});
        Thumbnails thumbnails([] {});
        thumbnails.setFiles(std::make_shared<GameFolder>(folder.filePath("game.loops.json").toStdString()));
        for (int i = 1; i <= 20; ++i) {
            const QString name = QString("%1.png").arg(i);
            QFile::copy(folder.filePath("0.png"), folder.filePath(name));
            QVERIFY(thumbnails.imageOf(name.toStdString(), 1024).isNull());
        }
        QTRY_VERIFY_WITH_TIMEOUT(thumbnails.isIdle(), 60'000);
        QVERIFY(thumbnails.bytesInUse() > Thumbnails::maxBytes / 2);
        QVERIFY(thumbnails.bytesInUse() <= Thumbnails::maxBytes);
        QTRY_COMPARE(thumbnails.imageOf("2.png", 30).width(), 32);
    }

    void continueAndOptionsAreOneStepEach() {
        const EditorDriver editor(crowded);
        for (const char* command : {"add continue", "add options", "add continue"}) {
            editor.press("Ctrl+K");
            editor.enter(command);
            QTRY_VERIFY(editor.canvas().hasFocus());
            QCoreApplication::processEvents();
        }
        QCOMPARE(editor.document().history().count(), 2);
        QVERIFY(editor.loop("options").position.has_value());
        QCOMPARE(editor.loop("lost").transitions.front().verb, Verb::Load);
        QVERIFY(!boxesOverlap(editor));
    }

    void onlyNamesThatWereSavedBecomeFormerNames() {
        const EditorDriver editor(crowded);
        editor.find<QAction>("add-continue")->trigger();
        editor.press("Ctrl+S");
        rename(editor, "hall", "lobby");
        rename(editor, "lobby", "foyer");
        QCOMPARE(editor.loop("foyer").formerly, Names{"hall"});
        rename(editor, "foyer", "hall");
        QCOMPARE(editor.loop("hall").formerly, Names());
        rename(editor, "hall", "lobby");
        editor.press("Ctrl+S");
        rename(editor, "lobby", "foyer");
        QCOMPARE(editor.loop("foyer").formerly, (Names{"hall", "lobby"}));
    }

    void anUpgradeNamesTheFieldsThatItRenames() {
        const EditorDriver editor(crowded);
        editor.find<QAction>("add-options")->trigger();
        QTRY_VERIFY(editor.notices().contains("loop hall: `music` is now `x-music`."));
        editor.press("Ctrl+Z");
        QTRY_COMPARE(editor.notices(), "");
    }
};

QTEST_MAIN(StoryboardTest)
#include "storyboard_test.moc"
