// The real editor window: editing a large game, and a play-test with its panels open.
// An argument runs just one part, for a profile: see main().

#include <ctime>

#include <QApplication>
#include <QTimer>

#include <malloc.h>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/bench/report.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/games.hpp"
#include "tests/support/generated_games.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;
using namespace loopgraph::test;

namespace {

constexpr double frame = 1.0 / 60;

double megabytesInUse() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// Each one's seconds, until the window has been painted; sorted.
template <class Act>
std::vector<double> timeEach(int count, Act act) {
    std::vector<double> seconds;
    for (int i = 0; i < count; ++i) {
        seconds.push_back(bestSeconds(1, [&] {
            act(i);
            QApplication::processEvents();
        }));
    }
    std::ranges::sort(seconds);
    return seconds;
}

void reportWithin(const std::string& what, const std::vector<double>& sorted, double limit) {
    const double usual = sorted[sorted.size() / 2];
    const double slow = sorted[sorted.size() * 9 / 10];
    report({what, milliseconds(usual), "", concat("9 in 10 within ", milliseconds(slow)), milliseconds(limit),
            slow <= limit});
}

void dragAbout(const EditorDriver& editor, QPoint from, int step) {
    const QPoint point = from + QPoint(step % 6, step % 5) * 12;
    QTest::mouseMove(editor.window().windowHandle(), editor.canvas().mapTo(&editor.window(), point));
}

void editAGiant() {
    const EditorDriver editor;
    editor.window().files().start(layOut(chainWithHub(10'000)));
    const Place held = Place::loop(5'000);
    editor.document().goTo(held);
    QTest::qWait(3000);
    const QPoint from = editor.centreOf(held);
    editor.pull(from, from + QPoint(10, 10));
    reportWithin("A move of a drag in the window, 10,000 loops",
                 timeEach(60, [&](int i) { dragAbout(editor, from, i); }), frame);
    editor.letGo(from + QPoint(30, 30));
    reportWithin("An undo or redo in the window, 10,000 loops",
                 timeEach(60, [&](int i) { editor.press(i % 2 ? "Ctrl+Y" : "Ctrl+Z"); }), frame);

    Document document;
    document.reset(editor.game(), {});
    const double before = megabytesInUse();
    for (std::size_t step = 0; step < 1000; ++step) {
        document.edit("Move", [&](Game& game) { shift(game, {Place::loop(step * 7)}, {10, 0}); });
    }
    const double history = megabytesInUse() - before;
    const Game copy = readGame(Source("copy", writeGame(editor.game())));
    const double copies = (megabytesInUse() - before - history) * 1000;
    report({"1,000 undo steps, 10,000 loops", figure(history, "MB"),
            concat("1,000 copies: ", figure(copies, "MB")), figure(copies / history, "times less"),
            "far less", copies > 100 * history});
}

/// Ten minutes of running and jumping, and of starting again after each game over.
Source tenMinutes(int rate) {
    std::string lines;
    for (int second = 0; second < 600; second += 2) {
        lines += concat("tap Enter\npress Right\nstep ", rate / 2, "\npress Space\nstep ", rate / 2,
                        "\nrelease Space\nrelease Right\nstep ", rate, "\n");
    }
    return {"ten minutes", lines};
}

void debugThePlatformer() {
    EditorDriver editor;
    editor.openCopy("resources/examples/platformer");
    PlayTest& test = editor.window().playTest();
    const int rate = editor.game().timing.rate.value_or(Timing::defaultRate);
    const auto settle = [&] {
        while (test.debugger()->isBusy()) QApplication::processEvents();
    };
    test.open(tenMinutes(rate), Debugger::OpenMode::PausedAtItsEnd);
    settle();
    TimeMachine& machine = test.debugger()->machine();
    const std::int64_t length = machine.length();

    machine.snapshots().waitUntilIdle();
    std::vector<double> presses;
    for (int press = 0; press < 60; ++press) {
        presses.push_back(timeEach(1, [&](int) {
                              editor.press("Shift+F10");
                              settle();
                          }).front());
        QTest::qWait(std::max(0, 200 - static_cast<int>(presses.back() * 1000)));
    }
    std::ranges::sort(presses);
    reportWithin(concat("One step back at step ", length, " of the platformer, 60 times at 5 a second"),
                 presses, 0.1);

    machine.snapshots().waitUntilIdle();
    const std::vector<double> jumps = timeEach(20, [&](int i) {
        test.command([&](Debugger& debugger) { debugger.seek(length * (i * 7 % 20 + 1) / 21); });
        settle();
    });
    report({"A jump on that timeline", milliseconds(jumps[jumps.size() / 2]), "",
            concat("slowest of 20: ", milliseconds(jumps.back())), "1 s", jumps.back() < 1});

    test.start();
    QTest::qWait(500);
    editor.press("Return");
    QTest::qWait(3000);
    const std::int64_t first = test.debugger()->run().stepNumber();
    const double seconds = bestSeconds(1, [] { QTest::qWait(5000); });
    const double held = static_cast<double>(test.debugger()->run().stepNumber() - first) / seconds;
    report({"The play-test's step rate, with its panels open", figure(held, "steps/s"),
            concat("the game's: ", rate), figure(100 * held / rate, "%"), "holds it", held > 0.98 * rate});
}

/// The most that a player can give: each step has a move of the pointer, and a length of its own.
void recordAnHour() {
    constexpr int steps = 60 * 60 * 60;
    const Game game = gameOf(R"("start": "a", "timing": {"mode": "variable"}, "loops": [
        {"id": "a", "transitions": [{"on": {"after": 5}, "do": "restart"}]}])");
    RunObserver nobody;
    const double before = megabytesInUse();
    Debugger debugger({programOf(game), std::make_shared<NoFiles>()}, 0, nobody);
    for (int step = 0; step < steps; ++step) {
        debugger.queue(Input::mouse(step % 640, step % 360));
        debugger.machine().run().step(Microseconds(16'600 + step % 100));
    }
    debugger.machine().snapshots().waitUntilIdle();
    const double used = megabytesInUse() - before;
    report({"The debugger after an hour of 216,000 steps, with the pointer moving in each",
            figure(used, "MB"), "", figure(used * 1e6 / steps, "bytes a step"), "100 MB", used < 100});
}

double threadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

void idle(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

/// The interface's processor time for each act and for the pause after it, in which the window is painted, a
/// check begins and its findings come in; sorted.
template <class Act>
std::vector<double> costEach(qsizetype count, int pause, Act act) {
    std::vector<double> seconds;
    for (int i = 0; i < count; ++i) {
        const double before = threadSeconds();
        act(i);
        idle(pause);
        seconds.push_back(threadSeconds() - before);
    }
    std::ranges::sort(seconds);
    return seconds;
}

void focusField(const EditorDriver& editor, const QString& name) {
    for (QWidget* field : editor.find("inspector")->findChildren<QWidget*>(name)) {
        if (field->isVisible()) field->setFocus(Qt::ShortcutFocusReason);
    }
}

Place lastGuardedArrow(const Game& game) {
    Place found;
    for (std::size_t loop = 0; loop < game.loops.size(); ++loop) {
        const std::vector<Transition>& transitions = game.loops[loop].transitions;
        for (std::size_t i = 0; i < transitions.size(); ++i) {
            if (transitions[i].guard && takesTarget(transitions[i].verb))
                found = Place::loop(loop).transitionAt(i);
        }
    }
    return found;
}

/// A game with guards and variables, at 60 words a minute. The canvas shows all of it, or a legible part.
void editARealGame(const std::string& name, bool showsAll) {
    constexpr int pause = 200;
    EditorDriver editor;
    editor.openCopy(concat("tests/cases/large/", name, ".loops.json"));
    const std::string where = concat(", in `", name, "`: ", editor.game().loops.size(), " loops, ",
                                     showsAll ? "all in view" : "zoomed in");
    const auto goTo = [&](const Place& place) {
        showsAll ? editor.document().select({place}) : editor.document().goTo(place);
    };
    const auto type = [&](const char* what, const QString& text) {
        editor.press("End");
        idle(400);
        const Game before = editor.game();
        reportWithin(concat("A letter of ", what, where),
                     costEach(text.size(), pause, [&](int i) { editor.type(text[i]); }), frame);
        if (editor.game() == before) qFatal("The letters of %s went astray.", what);
    };
    const Place arrow = lastGuardedArrow(editor.game());
    const Place loop = arrow.owner();

    goTo(loop);
    focusField(editor, "label");
    type("a label", "The harbour");
    goTo(arrow);
    focusField(editor, "condition");
    type("a guard", " and 2 > 1");
    goTo(loop);
    emit editor.document().dialogueRequested();
    type("dialogue", "Ann: Not now");

    editor.canvas().setFocus();
    const QPoint from = editor.centreOf(loop);
    editor.pull(from, from + QPoint(10, 10));
    reportWithin("A move of a drag" + where, costEach(30, 16, [&](int i) { dragAbout(editor, from, i); }),
                 frame);
    editor.letGo(from + QPoint(30, 30));
    reportWithin("An undo or redo of those edits" + where,
                 costEach(8, pause, [&](int i) { editor.press(i < 4 ? "Ctrl+Z" : "Ctrl+Y"); }), frame);
}

/// Each letter is drawn again in the preview, on a large image.
void typeUnderThePreview() {
    const EditorDriver editor;
    QImage image(1920, 1080, QImage::Format_RGB32);
    image.fill(Qt::darkCyan);
    image.save(editor.path("room.png"));
    Game game = layOut(chainWithHub(670));
    game.version = Game::newestVersion;
    game.image = "room.png";
    editor.document().reset(game, editor.path("game.loops.json"));
    editor.document().goTo(Place::loop(335));
    QTest::qWait(1000);
    focusField(editor, "text");
    reportWithin("A letter of a loop's text until the preview shows it, on a 1920 × 1080 image",
                 timeEach(60, [&](int i) { editor.type(i % 6 == 5 ? " " : "a"); }), frame);
}

}  // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const auto wants = [&](std::string_view part) { return argc < 2 || argv[1] == part; };
    if (wants("rpg")) editARealGame("rpg", true);
    if (wants("novel")) editARealGame("novel", false);
    if (wants("giant")) editAGiant();
    if (wants("preview")) typeUnderThePreview();
    if (wants("debugger")) {
        debugThePlatformer();
        recordAnHour();
    }
}
