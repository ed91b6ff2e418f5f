#include <QAbstractItemView>
#include <QCompleter>
#include <QLineEdit>
#include <QOpenGLWidget>
#include <QUndoStack>

#include "editor/preview/area_editor.hpp"
#include "editor/preview/area_marks.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/panels/panel_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr auto house = R"(
    "start": "hall", "variables": [{"name": "open", "initial": false}],
    "loops": [
        {"id": "hall", "position": [0, 0], "transitions": [
            {"on": {"choice": "Door"}, "if": "open", "do": "replace", "to": "attic"},
            {"on": {"choice": "Door"}, "say": "Locked.", "do": "stay"}]},
        {"id": "attic", "position": [400, 0]}])";

const Place hall = Place::loop(0);

struct PreviewFixture : EditorDriver {
    PreviewFixture() : EditorDriver(house) { QApplication::processEvents(); }

    QPoint spot(double x, double y) const { return picture.toWidget({x, y}).topLeft().toPoint(); }

    void dragOnPicture(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const {
        const auto onCanvas = [&](QPoint point) {
            return canvas().mapFromGlobal(picture.mapToGlobal(point));
        };
        drag(onCanvas(from), onCanvas(to), modifiers);
    }

    void nameNextArea(const QString& name, const QString& target = {}) const {
        answerNextDialog([=](QWidget& dialog) {
            shown<QComboBox>(dialog, "area name")->setEditText(name);
            shown<QComboBox>(dialog, "area target")->setEditText(target);
            QTest::keyClick(shown(dialog, "area name"), Qt::Key_Return);
        });
    }

    /// The door of the hall, at 100, 100 and 200 by 100, selected.
    void giveTheDoorAnArea() const {
        document().edit("Add", [](Game& game, Selection& selection) {
            updateOwner(game, hall, [](Owner& owner) {
                for (Transition& transition : owner.transitions) transition.area = {100, 100, 200, 100};
            });
            selection = {hall.transitionAt(0)};
        });
    }

    /// To the nearest ten, as the picture is smaller than the screen.
    QString area(std::size_t transition) const {
        const std::optional<Box> box = game().loops[0].transitions.at(transition).area;
        if (!box) return "none";
        QStringList numbers;
        for (const double number : {box->x, box->y, box->w, box->h})
            numbers << QString::number(qRound(number / 10) * 10);
        return numbers.join(' ');
    }

    QImage seen() const { return picture.grab(picture.screenRect().toRect()).toImage(); }
    QString line() const { return shown<QLabel>(window(), "previewLine")->text(); }
    int steps() const { return document().history().index(); }

    AreaEditor& picture = *find<AreaEditor>("preview");
};

}  // namespace

class PreviewTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheSelectionEditsAndTheDisk() {
        const PreviewFixture s;
        const auto paint = [&](const QColor& colour) {
            QImage image(64, 36, QImage::Format_RGB32);
            image.fill(colour);
            image.save(s.path("attic.png"));
        };
        paint(Qt::red);
        s.document().edit(
            "Image", [](Game& game) { game.loops.update(1, [](Loop& loop) { loop.image = "attic.png"; }); });
        QVERIFY(s.seen().pixelColor(2, 2) != Qt::red);
        s.click(s.bodyOf("attic"));
        QCOMPARE(s.seen().pixelColor(2, 2), QColor(Qt::red));
        const QImage before = s.seen();
        fill(*s.find("inspector"), "text", "Dust");
        QVERIFY(s.seen() != before);
        s.press("Ctrl+Z");
        QCOMPARE(s.seen(), before);
        paint(Qt::green);
        QTRY_COMPARE(s.seen().pixelColor(2, 2), QColor(Qt::green));
        // See the fifth decision of docs/architecture.md.
        QVERIFY(!s.window().findChild<QOpenGLWidget*>());
    }

    void aSelectedChoiceShowsAlthoughItsConditionIsFalse() {
        const PreviewFixture s;
        s.document().edit("Erase", [](Game& game) { erase(game, {hall.transitionAt(1)}); });
        s.document().select({hall});
        const QImage withoutTheChoice = s.seen();
        s.document().select({hall.transitionAt(0)});
        QVERIFY(s.seen() != withoutTheChoice);
    }

    void anAreaCanBeDrawnWhileAnAnswerShows() {
        const PreviewFixture s;
        s.document().select({hall.transitionAt(1)});
        s.press("Ctrl+Shift+D");
        s.type("It will not move.");
        QCOMPARE(s.line(), "Answer 1 of 1");
        s.nameNextArea("Window");
        s.dragOnPicture(s.spot(100, 100), s.spot(300, 200));
        QCOMPARE(s.area(2), "100 100 200 100");
    }

    void theListOfTargetsClosesOnceTheNameIsComplete() {
        const PreviewFixture s;
        QList<bool> isListed;
        answerNextDialog([&](QWidget& dialog) {
            auto* target = shown<QComboBox>(dialog, "area target");
            for (const char* letters : {"att", "ic"}) {
                QTest::keyClicks(target->lineEdit(), letters);
                QApplication::sendPostedEvents(target);
                isListed << target->completer()->popup()->isVisible();
            }
            dialog.close();
        });
        s.dragOnPicture(s.spot(100, 100), s.spot(300, 200));
        QCOMPARE(isListed, (QList{true, false}));
    }

    void stepsThroughTheLinesAndFollowsTheWriter() {
        const PreviewFixture s;
        s.document().edit("Write", [](Game& game) {
            game.loops.update(0, [](Loop& loop) {
                loop.lines = {{"Smith", "Good morning."}, {"Jones", "Is it?"}, {"", "They wait."}};
                loop.transitions[1].lines = {{"Smith", "It will not move."}};
            });
        });
        s.click(s.bodyOf("hall"));
        QCOMPARE(s.line(), "Line 1 of 3");
        const QImage first = s.seen();
        s.clickButton("Next line");
        QCOMPARE(s.line(), "Line 2 of 3");
        QVERIFY(s.seen() != first);
        s.press("Ctrl+P PgDown");
        QCOMPARE(s.line(), "Line 3 of 3");
        s.press("PgDown PgDown");
        QCOMPARE(s.line(), "Scene");
        emit s.document().linePicked(hall, 0);
        QCOMPARE(s.line(), "Line 1 of 3");
        s.document().select({hall.transitionAt(1)});
        QCOMPARE(s.line(), "Line 3 of 3");
        emit s.document().linePicked(hall.transitionAt(1), 0);
        QCOMPARE(s.line(), "Answer 1 of 1");
        s.press("Ctrl+Z");
        QVERIFY(allShown(s.window(), "previewLine").isEmpty());
    }

    void theLinesOfALoopDoNotHideASelectedArea() {
        const PreviewFixture s;
        s.giveTheDoorAnArea();
        const QImage bare = s.seen();
        s.document().edit("Write", [](Game& game, Selection& selection) {
            game.loops.update(0, [](Loop& loop) { loop.lines = {{"Smith", "Good morning."}}; });
            selection = {hall};
        });
        QCOMPARE(s.line(), "Line 1 of 1");
        s.document().select({hall.transitionAt(0)});
        QCOMPARE(s.line(), "Scene");
        QCOMPARE(s.seen(), bare);
    }

    void showsAnAnswerInTheSceneThatItLeaves() {
        const PreviewFixture s;
        s.document().edit("Write", [](Game& game, Selection& selection) {
            game.loops.update(0, [](Loop& loop) { loop.transitions[0].lines = {{"Smith", "Up we go."}}; });
            selection = {hall.transitionAt(0)};
        });
        emit s.document().linePicked(hall.transitionAt(0), 0);
        QCOMPARE(s.line(), "Answer 1 of 1");
        QCOMPARE(s.picture.request().value().loop, hall.index);
    }

    void showsTheRowsOfSettings() {
        const PreviewFixture s;
        const QImage without = s.seen();
        s.document().edit("Add", [](Game& game) {
            game.loops.update(0, [](Loop& loop) { loop.settings = {Setting::Music}; });
        });
        QVERIFY(s.seen() != without);
    }

    void drawsAnAreaThatLeadsToANewLoop() {
        const PreviewFixture s;
        s.nameNextArea("Trap door", "The cellar");
        s.dragOnPicture(s.spot(300, 200), s.spot(100, 50));
        QCOMPARE(s.steps(), 1);
        QCOMPARE(s.area(2), "100 50 200 150");
        const Transition& added = s.loop("hall").transitions[2];
        QVERIFY(added.on == (std::vector<Trigger>{{TriggerKind::Choice, "Trap door"}}));
        QCOMPARE(s.loop(added.to).label, "The cellar");
        QVERIFY(s.loop(added.to).position.has_value());
        QVERIFY(s.document().selection() == Selection{hall.transitionAt(2)});

        answerNextDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Escape); });
        s.dragOnPicture(s.spot(150, 80), s.spot(200, 120), Qt::ShiftModifier);
        QCOMPARE(s.steps(), 1);
    }

    void givesTheAreaToATransitionThatIsThere() {
        const PreviewFixture s;
        s.nameNextArea("Door");
        s.dragOnPicture(s.spot(0, 0), s.spot(100, 100));
        QCOMPARE(s.loop("hall").transitions.size(), 2);
        QCOMPARE(s.area(1), "0 0 100 100");
        s.document().history().undo();
        s.document().select({hall.transitionAt(1)});
        s.dragOnPicture(s.spot(500, 300), s.spot(700, 380));
        QCOMPARE(s.area(0), "500 300 140 60");
    }

    void movesAndResizesWithTheMouse() {
        const PreviewFixture s;
        s.giveTheDoorAnArea();
        s.dragOnPicture(s.spot(500, 300), s.spot(500, 300));
        QVERIFY(s.document().selection() == Selection{hall});
        s.dragOnPicture(s.spot(200, 150), s.spot(250, 130));
        QVERIFY(s.document().selection() == Selection{hall.transitionAt(0)});
        QCOMPARE(s.area(0), "150 80 200 100");
        s.dragOnPicture(s.spot(350, 180), s.spot(400, 300));
        QCOMPARE(s.area(0), "150 80 250 220");
        s.dragOnPicture(s.spot(150, 200), s.spot(100, 100));
        QCOMPARE(s.area(0), "100 80 300 220");
        s.dragOnPicture(s.spot(300, 200), s.spot(0, 0));
        QCOMPARE(s.area(1), "0 0 300 220");
        QCOMPARE(s.steps(), 5);
    }

    void keepsTheNamesOfAreasApartAndOnTheScreen() {
        const QRect screen(20, 0, 480, 270);
        const std::vector<QRect> tags = placeAreaNames({{{450, 50, 45, 170}, "To the luggage van"},
                                                        {{428, 45, 20, 60}, "Pull the cord"},
                                                        {{20, 0, 480, 270}, "Everything"}},
                                                       screen, QFontMetrics(QApplication::font()));
        QCOMPARE(tags.size(), 3U);
        for (const QRect& tag : tags) QVERIFY(screen.contains(tag));
        QVERIFY(!tags[0].intersects(tags[1]));
    }

    void showsThemesOnALoopsImageIfTheGameHasNone() {
        PreviewFixture editor;
        editor.openCopy("resources/examples/mystery");
        QColor sky;
        answerNextDialog([&](QWidget& dialog) {
            const QAbstractItemView& list = *listIn(dialog, "gallery");
            const QPoint corner = list.visualRect(list.model()->index(1, 0)).topLeft();
            sky = list.viewport()->grab().toImage().pixelColor(corner + QPoint(16, 16));
            dialog.close();
        });
        QTest::mouseClick(shown(editor.window(), "Choose a theme"), Qt::LeftButton);
        // Without an image, the second theme is nearly white.
        QVERIFY(sky.isValid() && sky.lightness() < 100);
    }

    void worksByKeysAlone() {
        const PreviewFixture s;
        s.giveTheDoorAnArea();
        s.nameNextArea("Rug");
        s.press("Shift+A");
        QCOMPARE(s.area(2), "240 140 160 90");
        QVERIFY(s.loop("hall").transitions[2].verb == Verb::Stay);
        QTRY_VERIFY(s.picture.hasFocus());
        s.press("Esc Tab Shift+Right Ctrl+Shift+Down Left");
        QVERIFY(s.loop("hall").transitions[1].area == (Box{109, 100, 200, 110}));
        QCOMPARE(s.steps(), 5);
        s.press("Tab Del");
        QCOMPARE(s.area(2), "none");
        s.press("Del");
        QCOMPARE(s.loop("hall").transitions.size(), 2);
        s.press("Tab Return");
        QCOMPARE(QApplication::focusWidget()->objectName(), "trigger");
    }

    void makesWayForAPlayTest() {
        const PreviewFixture s;
        const QSize size = s.picture.size();
        QVERIFY(s.picture.screenRect().width() >= 380);
        s.press("F5");
        QVERIFY(!s.picture.isVisible());
        s.press("Shift+F5");
        QVERIFY(s.picture.isVisible());
        QTRY_VERIFY(std::abs(s.picture.width() - size.width()) < 20 && s.picture.height() == size.height());
    }
};

QTEST_MAIN(PreviewTest)
#include "preview_test.moc"
