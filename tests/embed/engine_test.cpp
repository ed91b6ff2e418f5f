// The public interface, as a program of somebody else's uses it.

#include <QSignalSpy>
#include <QTest>

#include "loopgraph/checking.hpp"
#include "loopgraph/game_widget.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace std::chrono_literals;
using test::ScratchFolder;
using Texts = std::vector<std::string>;

namespace {

constexpr std::string_view castle =
    R"({"format": "loopgraph", "version": 1, "title": "Castle", "start": "title",
    "screen": {"width": 320, "height": 200},
    "variables": [{"name": "visits", "initial": 0, "min": 0, "max": 99, "saved": true}],
    "loops": [
      {"id": "title", "label": "Title", "text": "Visits: {visits}", "timing": {"mode": "event"}, "transitions": [
        {"on": {"choice": "Play"}, "set": ["visits += 1"], "say": "Welcome", "do": "push", "to": "hall"},
        {"on": {"choice": "Talk"}, "do": "push", "to": "talk"},
        {"on": {"key": "Q"}, "do": "quit"}]},
      {"id": "hall", "body": "walker", "timing": {"mode": "fixed", "rate": 10}, "transitions": [
        {"on": {"key": "P"}, "do": "push", "to": "paused"},
        {"on": {"signal": "out"}, "do": "exit"}]},
      {"id": "paused", "overlay": true, "transitions": [{"on": {"key": "P"}, "do": "exit"}]},
      {"id": "talk", "text": "Speak.", "timing": {"mode": "command"}, "transitions": [
        {"on": {"command": "hello"}, "say": "Well met.", "do": "stay"},
        {"on": {"command": "bye"}, "do": "exit"}]}]})";

/// Walks right at 10 pixels a step, counts its lives in the store, and fails on X.
class Walker final : public Body {
    void init(Services& loop) override {
        loop.world().spawn({0, 0, 10, 10}).vx = 100;
        loop.store("lives", loop.stored("lives").value_or("") + "I");
        loop.log(*loop.stored("lives"));
    }
    void event(Services& loop, const InputEvent& input) override {
        if (input.key == "X") throw std::runtime_error("Ouch.");
        if (input.type == InputEvent::Type::Mouse) loop.log(numberText(input.mouse.x));
    }
};

struct Castle {
    Options options() {
        return {.bodies = {{"walker", makeBody<Walker>}},
                .saveFolder = folder.path("saves"),
                .onTrace = [this](std::string_view line) { trace += concat(line, "\n"); },
                .onWarning = [this](std::string_view line) { warnings += concat(line, "\n"); }};
    }

    ScratchFolder folder;
    std::string game = folder.write("castle.loops.json", castle);
    std::string trace;
    std::string warnings;
};

void tap(Engine& engine, std::string_view key) {
    engine.press(key);
    engine.release(key);
    for (int i = 0; i < 3; ++i) engine.step();
}

}  // namespace

class EngineTest : public QObject {
    Q_OBJECT

private slots:
    void aHostGetsCardsMenusOverlaysAndCaptionsAsData() {
        Castle host;
        Engine engine(host.folder.path(), host.options());
        QCOMPARE(engine.title(), "Castle");
        QVERIFY(engine.screenSize() == Point({320, 200}));
        QVERIFY(!engine.press("Frobnicate"));
        tap(engine, "Down");
        const Engine::Layer title = engine.picture().layers.at(0);
        QCOMPARE(title.label + "|" + title.text, "Title|Visits: 0");
        QVERIFY(!title.drawing && title.menu == Texts({"Play", "Talk"}) && title.selected == 1);
        VERIFY_CONTAINS(title.ways.at(0), "Q → ");

        tap(engine, "Up");
        tap(engine, "Return");
        engine.moveMouse({12.5, 3});
        tap(engine, "P");
        QVERIFY(engine.stack() == Texts({"title", "hall", "paused"}));
        const Engine::Picture& picture = engine.picture();
        QCOMPARE(picture.layers.size(), 2U);
        QCOMPARE(picture.layers[0].drawing->items().size(), 1U);
        QVERIFY(picture.captions == Texts({"Welcome"}));
        VERIFY_CONTAINS(host.trace, "log \"12.5\"");
        QCOMPARE(host.warnings, "");
    }

    void aCommandLoopHasATranscript() {
        Castle host;
        Engine engine(host.game, host.options());
        engine.choose("Talk");
        while (engine.advance(0s)) continue;
        QVERIFY(engine.picture().layers.back().takesCommands);
        engine.command(" Hello ");
        engine.advance(1s);
        QVERIFY(engine.picture().transcript == Texts({"talk", "Speak.", "> Hello", "Well met."}));
    }

    void theHostsClockPacesTheGame() {
        Castle host;
        Engine engine(host.game, host.options());
        QVERIFY(!engine.advance(5s));
        engine.choose("Play");
        std::optional<Engine::Time> due = engine.advance(5s);
        const auto heroAt = [&](Engine::Time time) {
            while (*due <= time) due = engine.advance(*due);
            engine.advance(time);
            return engine.picture().layers.back().drawing->items().at(0).x;
        };
        const float start = heroAt(6s);
        QCOMPARE(heroAt(6050ms) - start, 5.0F);
        QCOMPARE(heroAt(7s) - start, 100.0F);
    }

    void theSaveAndTheStoreOutlastTheEngine() {
        Castle host;
        for (const std::int64_t visits : {1, 2}) {
            Engine engine(host.game, host.options());
            tap(engine, "Enter");
            QVERIFY(engine.get("visits") == Value(visits));
        }
        VERIFY_CONTAINS(host.trace, "log \"II\"");
        QVERIFY(host.trace.ends_with(" over\n"));
        QVERIFY(Engine(host.game).get("visits") == Value(std::int64_t{0}));
    }

    void faultsAreNamed() {
        Castle host;
        VERIFY_CONTAINS(test::errorOf([&] { Engine(host.folder.path("no.json")); }), "no.json");
        const std::string broken =
            host.folder.write("b/b.loops.json", R"({"format": "loopgraph", "version": 1,
            "start": "a", "loops": [{"id": "a", "transitions": [{"on": {"key": "A"}, "do": "push", "to": "nowhere"}]}]})");
        VERIFY_CONTAINS(test::errorOf([&] { const Engine engine(broken); }), "`nowhere`");

        Engine engine(host.game, host.options());
        engine.signal("unheard");
        tap(engine, "Enter");
        VERIFY_CONTAINS(host.warnings, "`unheard`");
        tap(engine, "X");
        QVERIFY(!engine.isRunning() && !engine.advance(1s));
        VERIFY_CONTAINS(engine.error().value(), "loop hall: Ouch.");
    }

    void imagesAndSoundsComeAsFiles() {
        Engine engine(test::sourcePath("resources/examples/platformer"));
        engine.step();
        tap(engine, "Enter");
        for (int i = 0; i < 400 && engine.voices().empty(); ++i) engine.step();
        const DrawList& drawing = *engine.picture().layers.back().drawing;
        const auto image =
            std::ranges::find(drawing.items(), DrawList::Item::Kind::Image, &DrawList::Item::kind);
        QVERIFY(image != drawing.items().end());
        QVERIFY(readBytes(engine.imagePath(*image)).starts_with("\x89PNG"));

        const Engine::Voice playing = engine.voices().back();
        QVERIFY(!playing.isPaused && !readBytes(playing.path).empty());
        tap(engine, "Escape");
        const std::vector<Engine::Voice> voices = engine.voices();
        const auto same = std::ranges::find(voices, playing.id, &Engine::Voice::id);
        QVERIFY(same != voices.end() && same->style.volume < playing.style.volume);
    }

    void aGameChecksAndTestsItself() {
        Castle host;
        const Verdict sound = checkGame(host.game);
        QVERIFY(sound.isComplete && sound.findings.empty());
        const std::string trap = host.folder.write("t/t.loops.json", R"({"format": "loopgraph", "version": 1,
            "start": "a", "loops": [{"id": "a", "transitions": [{"on": {"key": "A"}, "do": "push", "to": "a"}]}]})");
        const Verdict::Finding leak = checkGame(trap).findings.at(0);
        QVERIFY(leak.isError);
        QCOMPARE(leak.code, "stack-overflow");
        VERIFY_CONTAINS(whyPlayFails(trap, host.folder.write("w.play", leak.witness)).value(),
                        "The stack: a > a");

        const std::string hurt = host.folder.write("x.play", "choose Play\nstep\ntap X\nstep");
        QVERIFY(!whyPlayFails(host.game, hurt));
        VERIFY_CONTAINS(whyPlayFails(host.game, hurt, host.options().bodies).value(), "Ouch.");
        VERIFY_CONTAINS(whyPlayFails(host.game, host.folder.write("e.play", "expect visits == 1")).value(),
                        "e.play:1");
    }

    void theWidgetPlaysInsideAnotherWindow() {
        Castle host;
        QWidget window;
        GameWidget widget(&window);
        widget.signal("early");
        QVERIFY(!widget.isRunning() && widget.stack().empty() && !widget.get("visits") && !widget.error());
        widget.resize(320, 200);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        const QSignalSpy changes(&widget, &GameWidget::stackChanged);
        const QSignalSpy endings(&widget, &GameWidget::ended);

        widget.play(host.game, host.options());
        QTest::keyClick(widget.focusProxy(), Qt::Key_Return);
        QTRY_VERIFY(widget.stack() == Texts({"title", "hall"}));
        QTRY_COMPARE(changes.size(), 2);
        QVERIFY(!test::errorOf([&] { widget.play(host.folder.path("no.json")); }).empty());
        QVERIFY(widget.isRunning());

        widget.play(host.game, host.options());
        QVERIFY(widget.get("visits") == Value(std::int64_t{1}));
        QTest::keyClick(widget.focusProxy(), Qt::Key_Return);
        widget.signal("out");
        QTest::keyClick(widget.focusProxy(), Qt::Key_Q);
        QTRY_COMPARE(endings.size(), 1);
        QVERIFY(!widget.isRunning() && !widget.error());
        QVERIFY(Engine(host.game, host.options()).get("visits") == Value(std::int64_t{2}));
    }
};

QTEST_MAIN(EngineTest)
#include "engine_test.moc"
