// Gamepads, the wheel, typed text and a script's own menu, through the public Engine.

#include <cmath>

#include <QRandomGenerator>
#include <QTest>

#include "core/play/play_file.hpp"
#include "core/ui/gamepad.hpp"
#include "editor/tools/debugger/debugger.hpp"
#include "tests/player/played_game.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using test::PlayedGame;

namespace {

constexpr std::string_view logsKeys = R"(function event(e) if e.key then log(e.type, e.key) end end)";

}  // namespace

class InputTest : public QObject {
    Q_OBJECT

private slots:
    void theDeadZoneIsRound() {
        QRandomGenerator random(1);
        AxisValues axes{};
        Gamepad pad([&](const Input& input) {
            if (input.kind == InputKind::Axis) axes.at(static_cast<std::size_t>(input.axis)) = input.x;
        });
        for (int i = 0; i < 2000; ++i) {
            const double angle = random.bounded(6.283);
            const double tilt = random.bounded(1.0);
            pad.setAxes({0, 0, tilt * std::cos(angle), tilt * std::sin(angle), 0, 0});
            const double wanted = std::max(0.0, (tilt - 0.2) / 0.8);
            QVERIFY(std::abs(axes[2] - wanted * std::cos(angle)) < 0.006);
            QVERIFY(std::abs(axes[3] - wanted * std::sin(angle)) < 0.006);
        }
        pad.setAxes({1, 1, NAN, 7, 0.05, 1});
        QCOMPARE(axes, (AxisValues{0.71, 0.71, 0, 1, 0, 1}));
    }

    void sticksAndTriggersPressKeys() {
        PlayedGame game(
            R"("actions": {"fire": ["PadR2"]}, "start": "a", "loops": [{"id": "a", "script": "a.lua"}])",
            logsKeys);
        for (const double x : {0.3, 0.55, 0.45, 0.55}) game->moveAxis(PadAxis::LeftX, x);
        QCOMPARE(game.log(), "press PadRight");
        game->press("PadRight");
        game->moveAxis(PadAxis::LeftX, 0);
        QCOMPARE(game.log(), "");
        game->release("PadRight");
        game->moveAxis(PadAxis::RightTrigger, 1);
        game.tap("PadA");
        QCOMPARE(game.log(), "release PadRight, press PadR2, press PadA, release PadA");
    }

    void aTremblingStickDoesNotWakeACard() {
        PlayedGame game(R"("start": "a", "loops": [{"id": "a", "timing": {"mode": "event"}}])");
        game->moveAxis(PadAxis::LeftX, 0.1);
        game->moveAxis(PadAxis::RightY, -0.15);
        game.step();
        QVERIFY(game.recording().find("axis") == std::string::npos);
    }

    void standsInForTheKeyboard() {
        PlayedGame game(R"("actions": {"fire": ["X"], "jump": ["Space"]}, "start": "title", "loops": [
            {"id": "title", "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "a"}]},
            {"id": "a", "script": "a.lua", "transitions": [{"on": {"key": "Escape"}, "do": "push", "to": "pause"}]},
            {"id": "pause", "transitions": [{"on": {"choice": "Resume"}, "do": "exit"}, {"on": {"choice": "Leave"}, "do": "replace", "to": "over"}]},
            {"id": "over", "transitions": [{"on": {"key": "R"}, "do": "replace", "to": "title"}]}])",
                        logsKeys);
        game.tap("PadA");
        QCOMPARE(game.log(), "release Enter");
        game.tap("PadLeft PadA PadStart PadX");
        QCOMPARE(game.log(),
                 "press Left, release Left, press Space, release Space, press Enter, release Enter, press X, "
                 "release X");
        game->press("Space");
        game.tap("PadA");
        QCOMPARE(game.log(), "press Space");
        game.tap("PadB PadDown PadA");
        QCOMPARE(game.stack(), "a over");
        QVERIFY(game.shows("Pad X"));
        game.tap("Q");
        QVERIFY(game.shows("R") && !game.shows("Pad X"));
        game.tap("PadX");
        QCOMPARE(game.stack(), "a title");
        QVERIFY(game.replays());
    }

    void aButtonThatTheScriptAsksAboutStaysItself() {
        PlayedGame game(R"("start": "a", "loops": [{"id": "a", "script": "a.lua"}])",
                        R"(function update() if input.pressed("PadA") then log("jump") end end)");
        game.tap("PadA");
        QCOMPARE(game.log(), "jump");
    }

    void worksDialogueAreasAndPrompts() {
        PlayedGame game(R"("actions": {"unused": ["PadY"]}, "start": "talk", "loops": [
            {"id": "talk", "lines": [{"text": "One."}, {"text": "Two."}], "transitions": [{"on": {"choice": "Go"}, "do": "replace", "to": "room"}]},
            {"id": "room", "script": "a.lua", "transitions": [{"on": {"choice": "Door"}, "area": [0, 0, 50, 50], "do": "replace", "to": "card"}]},
            {"id": "card", "transitions": [{"on": {"signal": "won"}, "do": "replace", "to": "prompt"}]},
            {"id": "prompt", "timing": {"mode": "command"}, "transitions": [
              {"on": {"choice": "Wait"}, "do": "stay"}, {"on": {"command": "go north"}, "do": "replace", "to": "end"}]},
            {"id": "end"}])");
        game.tap("PadA");
        QVERIFY(game.shows("Two."));
        for (const auto& [keys, loop] : {std::pair("PadA", "room"),
                                         {"PadR1 PadA", "card"},
                                         {"PadRight PadA", "prompt"},
                                         {"PadDown PadDown PadA", "end"}}) {
            game.tap(keys);
            QCOMPARE(game.stack(), loop);
        }
    }

    void axesAndTheWheelAreRecorded() {
        PlayedGame game(R"("start": "a", "loops": [{"id": "a", "script": "a.lua"}])", R"(
            function init() input.show_cursor(false) end
            function event(e) if e.type == "wheel" then log("turned", e.notches) end end
            function update() if input.wheel() ~= 0 then log(input.wheel(), input.axis("right_y")) end end)");
        for (const double y : {-0.3, -0.4, -0.6}) game->moveAxis(PadAxis::RightY, y);
        game->scroll(1);
        game->scroll(0.5);
        QCOMPARE(game.log(), "turned 1.0, turned 0.5, 1.5 -0.5");
        QVERIFY(!game.frame().showsCursor);
        QVERIFY(game.replays());
        QVERIFY(game.recording().find("\naxis right_y -0.5\nwheel 1\nwheel 0.5\n") != std::string::npos);
        QVERIFY(game.recording().find("axis") == game.recording().rfind("axis"));
    }

    void goingBackInTimeRestoresTheAxes() {
        RunObserver observer;
        Debugger debugger({test::programOf(test::gameOf(R"("start": "a", "loops": [{"id": "a"}])"))}, 0,
                          observer);
        debugger.setPaused(true);
        for (const Input& input :
             {Input::moveAxis(PadAxis::LeftX, 0.25), Input::press(keyNamed("PadA").value()),
              Input::moveAxis(PadAxis::LeftX, 1)}) {
            debugger.queue(input);
            debugger.stepForward();
        }
        debugger.seek(2);
        while (debugger.isBusy()) debugger.work();
        // Brushing the stick must not cut the recording short.
        debugger.queue(Input::moveAxis(PadAxis::LeftX, -1));
        QCOMPARE(debugger.machine().length(), 3);
        QCOMPARE(debugger.run().input().axes()[0], 0.25);
        QCOMPARE(debugger.run().input().held().count(), 1U);
        debugger.give(Input::wheel(1));
        QCOMPARE(debugger.run().input().axes()[0], 0.0);
        QVERIFY(debugger.run().input().held().none());
    }

    void takesAName() {
        PlayedGame game(
            R"("start": "title", "variables": [{"name": "hero", "initial": "", "scripted": true}], "loops": [
            {"id": "title", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "a"}]},
            {"id": "a", "script": "a.lua", "transitions": [{"on": {"key": "Q"}, "do": "quit"}, {"on": {"signal": "named"}, "do": "replace", "to": "title"}]}])",
            R"(
            function init() input.start_text{text = "Z", max = 6, x = 10, y = 20} end
            function event(e)
              if e.type == "text" then log(e.text) end
              if e.type == "press" and e.key == "Enter" then vars.hero = input.text() signal("named") end
            end)");
        game->press("N");
        game.step();
        game->type("n");
        game->release("N");
        game->press("Q");
        game->type("q");
        game->release("Q");
        game->type("e\u0308");
        game->press("Backspace");
        game->press("Backspace");
        game->release("Backspace");
        game->type("\xFF");
        game->type("o\të 日本語\nmore");
        QCOMPARE(game.log(), "Zq, Zqe\u0308, Zq, Z, Zoë 日本");
        QCOMPARE(game.frame().prompt.value().text, "Zoë 日本");
        game.tap("PadA");
        QCOMPARE(game->get("hero"), Value("Zoë 日本"));
        QVERIFY(!game.frame().prompt);
        QVERIFY(game.replays());
    }

    void aScriptDrawsItsOwnMenu() {
        PlayedGame game(R"("start": "a", "variables": [{"name": "gold", "initial": 3}], "loops": [
            {"id": "a", "script": "a.lua", "transitions": [
              {"on": {"choice": "Continue"}, "do": "load"},
              {"on": {"choice": "Buy"}, "if": "gold > 5", "do": "replace", "to": "b"},
              {"on": {"choice": "Leave with {gold}"}, "do": "replace", "to": "b"}]},
            {"id": "b"}])",
                        R"(
            local at = 1
            function init()
              input.show_menu(false)
              for _, entry in ipairs(input.menu()) do log(entry.choice, entry.text, entry.enabled) end
              log(pcall(input.choose, "Steal"))
            end
            function update()
              if input.pressed("Down") then at = at + 1 end
              if input.pressed("Enter") then input.choose(input.menu()[at].choice) end
            end)");
        const std::string log = game.log();
        QVERIFY(log.starts_with(
            "Continue Continue false, Buy Buy false, Leave with {gold} Leave with 3 true, false "));
        QVERIFY(log.ends_with("The loop has no choice `Steal`."));
        QVERIFY(game.frame().hitBoxes.empty());
        game.tap("Down Enter");
        QCOMPARE(game.stack(), "a");
        game.tap("PadDown PadA");
        QCOMPARE(game.stack(), "b");
        QVERIFY(game.replays());
        Engine withoutScripts(game.folder.path(),
                              {.playFile = game.folder.path("run.play"), .runBodies = false});
        while (withoutScripts.isRunning()) withoutScripts.step();
        QCOMPARE(withoutScripts.error().value_or(""), "");
    }

    void refusesBadPlayLines() {
        const auto program = test::programOf(test::gameOf(R"("start": "a", "loops": [{"id": "a"}])"));
        for (const auto& [line, message] :
             {std::pair("axis left 1", "p:1:6: `left` is no axis."),
              {"axis left_x 1.5", "p:1:13: `axis` needs a number from -1 to 1"},
              {"axis left_trigger -1", "p:1:19: `axis` needs a number from 0 to 1"},
              {"wheel nan", "p:1:7: `wheel` needs a number"},
              {"text Zoë", "p:1:6: `text` needs a text in quotes"}}) {
            std::string error;
            try {
                readPlay(Source("p", line), *program);
            } catch (const FileError& refusal) {
                error = refusal.what();
            }
            QVERIFY2(error.starts_with(message), error.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(InputTest)
#include "input_test.moc"
