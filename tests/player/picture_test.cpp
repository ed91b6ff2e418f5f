// What the real widget puts on the screen, and when.

#include <QOpenGLContext>
#include <QSignalSpy>

#include "core/ui/game_theme.hpp"
#include "tests/player/window.hpp"

using namespace loopgraph;
using test::platformer;
using test::Window;

namespace {

constexpr QRgb heroGround = 0xff0000c8;

bool hasColor(const QImage& image, QRgb color) {
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixel(x, y) == color) return true;
        }
    }
    return false;
}

std::string manyOf(std::string_view trigger) {
    std::vector<std::string> transitions;
    for (int i = 0; i < 40; ++i)
        transitions.push_back(concat(R"({"on": {")", trigger, R"(": "Пункт )", i, R"("}, "say": ")", i,
                                     R"(!", "do": "stay"})"));
    return concat(R"("start": "a", "loops": [{"id": "a", "text": ")", std::string(3000, 'w'),
                  R"(", "transitions": [)", join(transitions, ","), "]}]");
}

}  // namespace

class PictureTest : public QObject {
    Q_OBJECT

private slots:
    void aLabelHasTheAccentColor() {
        Window window(platformer);
        QTRY_COMPARE(window.shown(), "title");
        const Color accent = GameTheme().accent;
        QVERIFY(hasColor(window.view.picture(), qRgb(accent.red, accent.green, accent.blue)));
    }

    void theFrameAfterATransitionIsTheOldPictureOrTheNew() {
        Window window(R"("start": "a", "loops": [
            {"id": "a", "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "unseen"}]},
            {"id": "unseen", "transitions": [{"on": {"start": true}, "do": "replace", "to": "b"}]},
            {"id": "b", "body": "Hero"}])");
        QTRY_COMPARE(window.shown(), "a");
        const QImage old = window.view.picture();
        int oldFrames = 0;
        connect(&window.view, &GameView::frameAdvanced, this, [&] {
            const QImage picture = window.view.picture();
            if (window.stack() != "a" && picture == old) ++oldFrames;
            QVERIFY(picture == old || picture.pixel(300, 300) == heroGround);
        });
        window.tap(Qt::Key_Return);
        QTRY_COMPARE(window.shown(), "b");
        QVERIFY(oldFrames >= 2);
    }

    void aBodyMovesBetweenStepsButStandsStillUnderAnOverlay() {
        Window window(platformer);
        window.tap(Qt::Key_Return);
        QTRY_COMPARE(window.shown(), "stage");
        window.send(QEvent::KeyPress, Qt::Key_Right);
        QTRY_VERIFY(std::fmod(window.heroX(), 8) != 0);
        window.tap(Qt::Key_Escape);
        QTRY_COMPARE(window.shown(), "pause");
        const QImage still = window.view.picture();
        const QColor dimmed = still.pixelColor(5, 350);
        QVERIFY(dimmed.blue() > 50 && dimmed.blue() < 200 && dimmed.red() < 10);
        for (int i = 0; i < 5; ++i) {
            QVERIFY(window.settle(1));
            QCOMPARE(window.view.picture(), still);
        }
    }

    void aBodyThatNeverHadAnUpdateIsNotDrawnUnderAnOverlay() {
        Window window(R"("start": "a", "loops": [{"id": "b", "overlay": true},
            {"id": "a", "body": "Hero", "transitions": [{"on": {"start": true}, "do": "push", "to": "b"}]}])");
        QTRY_COMPARE(window.shown(), "b");
        QVERIFY(window.view.picture().pixelColor(5, 350).blue() < 20);
    }

    void aMenuLiesOverABody() {
        Window window(R"("start": "a", "loops": [
            {"id": "a", "body": "Hero", "transitions": [{"on": {"choice": "Go"}, "do": "exit"}]}])");
        QTRY_COMPARE(window.shown(), "a");
        const QImage picture = window.view.picture();
        QCOMPARE(picture.pixel(5, 350), heroGround);
        QVERIFY(picture.pixel(window.centreOf(Input::choice("Go"))) != heroGround);
        QVERIFY(hasColor(picture.copy(10, 40, 40, 20), 0xffffffff));
    }

    void aFadeMixesThePicturesAndEndsWithoutInput() {
        Window window(R"("start": "a", "timing": {"mode": "event"}, "loops": [{"id": "b", "body": "Hero"},
            {"id": "a", "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "b", "fade": 1.5}]}])");
        QTRY_COMPARE(window.shown(), "a");
        const auto blue = [&] { return qBlue(window.view.picture().pixel(320, 355)); };
        const int before = blue();
        window.tap(Qt::Key_Return);
        QTRY_VERIFY(blue() > before && blue() < qBlue(heroGround));
        QTRY_COMPARE(blue(), qBlue(heroGround));
    }

    void anUnchangedPictureIsNotPaintedAgain() {
        Window window(platformer);
        QVERIFY(window.settle(10));
        QSignalSpy painted(&window.view, &GameView::frameSwapped);
        QVERIFY(window.settle(10));
        QCOMPARE(painted.count(), 0);
        window.tap(Qt::Key_Return);
        QTRY_VERIFY(painted.count() > 0);
    }

    void aWaitingLoopTakesNoStepsButItsTimerFires() {
        Window window(R"("start": "a", "timing": {"mode": "event"}, "loops": [{"id": "b"},
            {"id": "a", "transitions": [{"on": {"after": 0.3}, "do": "replace", "to": "b"}]}])");
        QTRY_COMPARE(window.shown(), "b");
        QCOMPARE(window.view.run()->stepNumber(), 3);
    }

    void keepsItsShapeAndItsButtonsWhenResized() {
        Window window(test::caseGame("metroid_fixed"));
        QTRY_COMPARE(window.shown(), "Title");
        window.view.setFixedSize(480, 600);
        QTRY_COMPARE(window.view.grabFramebuffer().size(), QSize(480, 600));
        QCOMPARE(window.view.picture().size(), QSize(480, 270));
        QCOMPARE(window.view.grabFramebuffer().pixel(240, 160), 0xff000000);
        QTest::mouseClick(&window.view, Qt::LeftButton, {}, window.centreOf(Input::choice("New game")));
        QTRY_COMPARE(window.shown(), "Landing site");
    }

    void survivesANewContext() {
        Window window(platformer);
        QTRY_COMPARE(window.shown(), "title");
        const QImage before = window.view.picture();
        QSignalSpy lost(window.view.context(), &QObject::destroyed);
        window.view.setParent(nullptr);
        window.view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window.view));
        QCOMPARE(lost.count(), 1);
        QCOMPARE(window.view.picture(), before);
    }

    void aLongMenuFollowsItsSelection() {
        Window window(manyOf("choice"));
        QTRY_COMPARE(window.shown(), "a");
        const Input last = Input::choice("Пункт 39");
        QVERIFY(!window.find(last.text));
        window.tap(Qt::Key_Up);
        QTRY_VERIFY(window.find(last.text));
        QTest::mouseClick(&window.view, Qt::LeftButton, {}, window.centreOf(last));
        QTRY_COMPARE(window.trace.count("39!"), 1);
    }

    void theWheelReachesEverySignal() {
        Window window(manyOf("signal"));
        QTRY_COMPARE(window.shown(), "a");
        const QPoint place = window.centreOf(Input::signal("Пункт 0"));
        for (int notch = 0; notch < 20; ++notch) {
            QWheelEvent wheel(place, place, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(&window.view, &wheel);
        }
        QTest::mouseClick(&window.view, Qt::LeftButton, {}, window.centreOf(Input::signal("Пункт 39")));
        QTRY_COMPARE(window.trace.count("39!"), 1);
    }

    void anyScreenSizeWillDo() {
        for (const QSize size : {QSize(1, 1), QSize(16384, 1), QSize(1, 16384), QSize(90, 160)}) {
            Game game = test::caseGame("mario");
            game.screen = {size.width(), size.height()};
            Window window(game);
            QTRY_COMPARE(window.shown(), "Title");
            const QImage picture = window.view.picture();
            QVERIFY(picture.pixel(picture.rect().center()) != 0xff000000);
        }
    }

    void aHaltShowsItsMessageOverTheLastPicture() {
        Window window(R"("start": "a", "maxDepth": 1, "loops": [
            {"id": "a", "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "a"}]}])");
        QSignalSpy ended(&window.view, &GameView::ended);
        QTRY_COMPARE(window.shown(), "a");
        window.tap(Qt::Key_Return);
        QTRY_COMPARE(ended.count(), 1);
        QCOMPARE(window.view.scene().layers.at(1).card.text, window.view.run()->halt()->message);
    }
};

QTEST_MAIN(PictureTest)
#include "picture_test.moc"
