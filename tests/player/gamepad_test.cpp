// SDL's virtual joystick, and an input method, in a real window.

#include <QSignalSpy>

#include "tests/player/virtual_pad.hpp"
#include "tests/player/window.hpp"
#include "tests/support/text_files.hpp"

using namespace loopgraph;
using test::VirtualPad;
using test::Window;

namespace {

bool isHeld(const Window& window, std::string_view key) {
    return window.view.run()->input().held()[static_cast<std::size_t>(keyNamed(key).value())];
}

}  // namespace

class GamepadTest : public QObject {
    Q_OBJECT

private slots:
    void playsAGameThatNamesNoPadKey() {
        Window window(test::platformer);
        QTRY_COMPARE(window.shown(), "title");
        std::optional<VirtualPad> pad(std::in_place);
        QVERIFY(pad->isOpened());
        pad->tap(SDL_CONTROLLER_BUTTON_A);
        QTRY_COMPARE(window.shown(), "stage");
        pad->move(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
        pad->move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        QTRY_VERIFY(window.heroX() > 0 && isHeld(window, "PadR2"));
        QCOMPARE(window.view.run()->input().axes(), (AxisValues{1, 0, 0, 0, 0, 1}));
        pad->set(SDL_CONTROLLER_BUTTON_A, true);
        QTRY_VERIFY(isHeld(window, "Space"));

        pad.reset();
        QTRY_VERIFY(window.view.run()->input().held().none());
        QTRY_COMPARE(window.view.run()->input().axes(), AxisValues());

        QVERIFY(pad.emplace().isOpened());
        pad->tap(SDL_CONTROLLER_BUTTON_START);
        QTRY_COMPARE(window.shown(), "pause");
        // Held, it repeats.
        pad->set(SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
        QTRY_COMPARE(window.view.scene().layers.back().selected, 2U);
    }

    void twoPadsActAsOneAndNeedTheFocus() {
        Window window(
            R"("start": "a", "actions": {"jump": ["PadA"]}, "loops": [{"id": "a", "body": "Hero"}])");
        VirtualPad first;
        VirtualPad second;
        QVERIFY(first.isOpened() && second.isOpened());
        first.set(SDL_CONTROLLER_BUTTON_A, true);
        second.tap(SDL_CONTROLLER_BUTTON_A);
        second.move(SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
        QTRY_COMPARE(window.view.run()->input().axes()[3], -1.0);
        QVERIFY(isHeld(window, "PadA"));
        QCOMPARE(window.trace.count("PadA"), 1);

        window.field.setFocus();
        QTRY_COMPARE(window.view.run()->input().axes(), AxisValues());
        QVERIFY(!isHeld(window, "PadA"));
        second.tap(SDL_CONTROLLER_BUTTON_B);
        window.view.setFocus();
        QTRY_COMPARE(window.view.run()->input().axes()[3], -1.0);
        QCOMPARE(window.trace.count("PadB"), 0);
    }

    void aButtonDismissesTheEnd() {
        Window window(
            R"("start": "a", "loops": [{"id": "a", "transitions": [{"on": {"key": "PadY"}, "do": "quit"}]}])");
        const QSignalSpy dismissed(&window.view, &GameView::dismissed);
        VirtualPad pad;
        QVERIFY(pad.isOpened());
        pad.tap(SDL_CONTROLLER_BUTTON_Y);
        QTRY_COMPARE(window.shown(), "The end");
        pad.tap(SDL_CONTROLLER_BUTTON_A);
        QTRY_COMPARE(dismissed.size(), 1);
    }

    void aScriptGetsTextFromAnInputMethodAndHidesTheCursor() {
        Window window(test::platformer);
        const auto program =
            compile(test::gameOf(R"("start": "a", "loops": [{"id": "a", "script": "a.lua"}])"));
        const auto files = std::make_shared<test::TextFiles>(test::TextFiles::Texts{
            {"a.lua", "function init() input.start_text{x = 100, y = 50} input.show_cursor(false) end"}});
        window.view.play(std::make_shared<Session>(LoadedGame{program, files}));
        QTRY_VERIFY(window.view.testAttribute(Qt::WA_InputMethodEnabled));
        QCOMPARE(window.view.cursor().shape(), Qt::BlankCursor);
        QTest::keyClicks(&window.view, "Al ");
        QInputMethodEvent composing("にほ", {});
        QCoreApplication::sendEvent(&window.view, &composing);
        QTRY_COMPARE(window.view.frame().prompt.value().preedit, "にほ");
        QCOMPARE(window.view.inputMethodQuery(Qt::ImCursorRectangle).toRect().topLeft(), QPoint(100, 50));
        QInputMethodEvent committed;
        committed.setCommitString("日本");
        QCoreApplication::sendEvent(&window.view, &committed);
        QTRY_COMPARE(window.view.run()->requests(0).line.text, "Al 日本");
    }
};

QTEST_MAIN(GamepadTest)
#include "gamepad_test.moc"
