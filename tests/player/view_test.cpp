// The keyboard and the mouse, through the real widget.

#include <QAction>
#include <QClipboard>
#include <QRandomGenerator>
#include <QSignalSpy>

#include "core/model/vocabulary.hpp"
#include "core/play/playback.hpp"
#include "tests/player/window.hpp"

using namespace loopgraph;
using test::platformer;
using test::Window;

class ViewTest : public QObject {
    Q_OBJECT

private slots:
    void onePressIsOneTransition() {
        Window window(platformer);
        window.send(QEvent::KeyPress, Qt::Key_Return);
        QTRY_COMPARE(window.shown(), "stage");
        window.repeat(Qt::Key_Return);
        QVERIFY(window.settle());
        QCOMPARE(window.stack(), "title stage");
    }

    void aHeldEscapePausesOnceAndTheNextPressWorks() {
        Window window(platformer);
        window.tap(Qt::Key_Return);
        window.send(QEvent::KeyPress, Qt::Key_Escape);
        for (int i = 0; i < 3; ++i) {
            QVERIFY(window.settle());
            window.repeat(Qt::Key_Escape);
        }
        window.send(QEvent::KeyRelease, Qt::Key_Escape);
        QVERIFY(window.settle());
        QCOMPARE(window.trace.count("init pause"), 1);
        window.tap(Qt::Key_Escape);
        QTRY_COMPARE(window.shown(), "stage");
        window.tap(Qt::Key_Escape);
        QTRY_COMPARE(window.shown(), "pause");
    }

    void everyTapIsSeenOnceInEveryMode_data() {
        QTest::addColumn<QString>("mode");
        for (const char* mode : {"command", "event", "free", "synced", "variable", "fixed"})
            QTest::newRow(mode) << mode;
    }

    void everyTapIsSeenOnceInEveryMode() {
        QFETCH(QString, mode);
        Game game = test::gameOf(R"("start": "a", "loops": [{"id": "a", "body": "Hero"}])");
        game.timing.mode = fromWord<TimingMode>(mode.toStdString()).value();
        Window window(game);
        for (int i = 0; i < 10; ++i) {
            window.tap(Qt::Key_Tab);
            QTest::qWait(i);
        }
        QTRY_COMPARE(window.trace.count("release Tab"), 10);
        QCOMPARE(window.trace.count("press Tab"), 10);
        QVERIFY(window.view.hasFocus());
    }

    void aKeyReleasedDuringAPauseIsUpAfterIt() {
        Window window(platformer);
        window.tap(Qt::Key_Return);
        window.send(QEvent::KeyPress, Qt::Key_Right);
        QVERIFY(window.settle());
        window.tap(Qt::Key_Escape);
        QTRY_COMPARE(window.shown(), "pause");
        const double x = window.heroX();
        QVERIFY(x > 0);
        window.send(QEvent::KeyRelease, Qt::Key_Right);
        window.tap(Qt::Key_Escape);
        QVERIFY(window.settle());
        QCOMPARE(window.shown(), "stage");
        QCOMPARE(window.heroX(), x);
    }

    void losingTheFocusReleasesEveryKey() {
        Window window(platformer);
        window.tap(Qt::Key_Return);
        window.send(QEvent::KeyPress, Qt::Key_Right);
        QTRY_COMPARE(window.trace.count("press Right"), 1);
        QTest::mouseClick(&window.field, Qt::LeftButton);
        QTRY_COMPARE(window.trace.count("release Right"), 1);
        QVERIFY(window.view.run()->input().held().none());
    }

    void keysAreKnownByTheirPlace() {
        Window window(platformer);
        window.tap(Qt::Key_Return);
        constexpr quint32 leftShift = 50, rightShift = 62, one = 10, w = 25;
        window.send(QEvent::KeyPress, Qt::Key_Shift, false, leftShift);
        window.send(QEvent::KeyPress, Qt::Key_Shift, false, rightShift);
        window.send(QEvent::KeyPress, Qt::Key_Exclam, false, one);
        window.send(QEvent::KeyRelease, Qt::Key_Shift, false, leftShift);
        window.send(QEvent::KeyRelease, Qt::Key_1, false, one);
        window.send(QEvent::KeyPress, u'Ц', false, w);
        QTRY_COMPARE(window.trace.count("press W"), 1);
        QCOMPARE(window.trace.count("release 1"), 1);
        QCOMPARE(window.trace.count("release Shift"), 0);
    }

    void aHeldKeyMovesThroughAMenuAndDoesNotLeakOutOfIt() {
        Window window(platformer);
        window.tap(Qt::Key_Return);
        window.tap(Qt::Key_Escape);
        QTRY_COMPARE(window.shown(), "pause");
        window.send(QEvent::KeyPress, Qt::Key_Down);
        window.repeat(Qt::Key_Down);
        QTRY_COMPARE(window.view.scene().layers.back().selected, 2U);
        window.tap(Qt::Key_Escape);
        window.repeat(Qt::Key_Down);
        QVERIFY(window.settle());
        QCOMPARE(window.trace.count("press Down"), 0);
    }

    void theMousePicksFromAMenuAndTheEndIsTold() {
        Window window(platformer);
        QSignalSpy ended(&window.view, &GameView::ended);
        window.tap(Qt::Key_Return);
        window.tap(Qt::Key_Escape);
        QTRY_COMPARE(window.shown(), "pause");
        QTest::mouseMove(window.frame.windowHandle(),
                         window.view.mapToParent(window.centreOf(Input::choice("Give up"))));
        QTRY_COMPARE(window.view.scene().layers.back().selected, 1U);
        QCOMPARE(window.view.cursor().shape(), Qt::PointingHandCursor);
        QTest::mouseClick(&window.view, Qt::LeftButton, {}, window.centreOf(Input::choice("Quit")));
        QTRY_COMPARE(ended.count(), 1);
        QCOMPARE(window.shown(), "The end");
        QVERIFY(playLines(window.recorder.play()).find("choose Quit") != std::string::npos);
        QVERIFY(playLines(window.recorder.play()).find("MouseLeft") == std::string::npos);
    }

    void aSecondClickDuringAFadeGoesToTheNewLoop() {
        Window window(R"("start": "a", "loops": [
            {"id": "a", "transitions": [{"on": {"signal": "on"}, "do": "push", "to": "b", "fade": 60}]},
            {"id": "b", "transitions": [{"on": {"signal": "up"}, "do": "push", "to": "c", "fade": 60}]},
            {"id": "c"}])");
        QTRY_COMPARE(window.shown(), "a");
        const QPoint place = window.centreOf(Input::signal("on"));
        QTest::mouseClick(&window.view, Qt::LeftButton, {}, place);
        QTest::mouseClick(&window.view, Qt::LeftButton, {}, place);
        QTRY_COMPARE(window.stack(), "a b c");
    }

    void thePromptEditsRecallsAndComposes() {
        Window window(test::caseGame("cloak"));
        QTRY_COMPARE(window.shown(), "Foyer");
        QVERIFY(window.view.testAttribute(Qt::WA_InputMethodEnabled));
        QTest::keyClicks(&window.view, "estx");
        window.tap(Qt::Key_Backspace);
        window.tap(Qt::Key_Home);
        QTest::keyClicks(&window.view, "W\r");
        QTRY_COMPARE(window.shown(), "Cloakroom");

        QInputMethodEvent composing("ni", {});
        QCoreApplication::sendEvent(&window.view, &composing);
        QInputMethodEvent done;
        done.setCommitString("你好");
        QCoreApplication::sendEvent(&window.view, &done);
        window.tap(Qt::Key_Up);
        QCOMPARE(window.view.inputMethodQuery(Qt::ImSurroundingText), "West");
        window.tap(Qt::Key_Down);
        window.tap(Qt::Key_Return);
        QTRY_COMPARE(window.trace.count("Nothing comes"), 1);
        QVERIFY(playLines(window.recorder.play()).find("command 你好\n") != std::string::npos);
        QVERIFY(playLines(window.recorder.play()).find("press") == std::string::npos);
    }

    void thePromptCutsAndPastes() {
        Window window(test::caseGame("cloak"));
        QTRY_COMPARE(window.shown(), "Foyer");
        QTest::keyClicks(&window.view, "go");
        for (const Qt::Key key : {Qt::Key_A, Qt::Key_X}) window.tap(key, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "go");
        QGuiApplication::clipboard()->setText("west");
        window.tap(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(window.view.inputMethodQuery(Qt::ImSurroundingText), "west");
    }

    void theWindowKeepsItsFunctionKeysAndTheGameItsOwn() {
        Window window(platformer);
        QAction action;
        action.setShortcuts({QKeySequence("Delete"), QKeySequence("F6")});
        window.frame.addAction(&action);
        QSignalSpy triggered(&action, &QAction::triggered);
        QSignalSpy toggled(&window.view, &GameView::fullScreenToggled);
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_F6, Qt::Key_F11}) window.tap(key);
        window.tap(Qt::Key_Return, Qt::AltModifier);
        window.tap(Qt::Key_Delete);
        QTRY_COMPARE(window.trace.count("press Delete"), 1);
        QCOMPARE(triggered.count(), 1);
        QCOMPARE(toggled.count(), 2);
        QCOMPARE(window.stack(), "title stage");
    }

    void aGameThatNamesF11GetsIt() {
        Window window(
            R"("start": "a", "loops": [{"id": "a", "transitions": [{"on": {"key": "F11"}, "do": "exit"}]}])");
        window.tap(Qt::Key_F11);
        QTRY_COMPARE(window.trace.count("over"), 1);
    }

    void aSlotMayPlayAnotherGame() {
        Window window(platformer);
        QTRY_COMPARE(window.shown(), "title");
        connect(
            &window.view, &GameView::stackChanged, this,
            [&] {
                window.view.play(
                    std::make_shared<Session>(LoadedGame{test::programOf(test::caseGame("cloak"))}));
            },
            Qt::SingleShotConnection);
        window.tap(Qt::Key_Return);
        QTRY_COMPARE(window.shown(), "Foyer");
        QCOMPARE(window.trace.lines.last().section(' ', 1), "over");
    }

    void aRecordingReplaysToTheSameTrace_data() {
        QTest::addColumn<QString>("game");
        for (const char* game : {"metroid_fixed", "pokemon", "sfml_book", "cloak"})
            QTest::newRow(game) << game;
    }

    void aRecordingReplaysToTheSameTrace() {
        QFETCH(QString, game);
        Window window(test::caseGame(game.toStdString()));
        QRandomGenerator random(7);
        const std::array keys{Qt::Key_Return, Qt::Key_Return, Qt::Key_1, Qt::Key_2,
                              Qt::Key_Escape, Qt::Key_W,      Qt::Key_P};
        window.tap(Qt::Key_Return);
        for (int i = 0; i < 60; ++i) {
            window.tap(keys.at(random.bounded(int{keys.size()})));
            if (i % 8 == 7)
                QTest::mouseClick(&window.view, Qt::LeftButton, {}, {320, random.bounded(150, 300)});
            QTest::qWait(random.bounded(20));
        }
        QTRY_VERIFY(window.trace.lines.size() > 2);
        window.view.stop();

        test::Trace replayed;
        const Play play = readPlay(Source("recording", playLines(window.recorder.play())), *window.program);
        Session session({window.program}, Window::options({&replayed}));
        Run& run = session.run();
        Playback(play, run).finish();
        QCOMPARE(replayed.lines, window.trace.lines);
        QCOMPARE(run.hash(), window.view.run()->hash());
    }
};

QTEST_MAIN(ViewTest)
#include "view_test.moc"
