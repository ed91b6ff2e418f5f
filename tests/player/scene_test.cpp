// Cards, controls and scenes, with a made-up clock and no window.

#include <QTest>

#include "core/model/text.hpp"
#include "core/ui/scene_builder.hpp"
#include "tests/support/games.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace std::chrono_literals;

namespace {

/// A run with its controls and its director.
struct Show {
    explicit Show(const Game& game, EndMode closing = EndMode::ShowEndScreen)
        : program(test::programOf(game)),
          sceneBuilder(*program, controls, closing),
          run(program, {.observers = {&sceneBuilder},
                        .translate = [this](const Input& input) { return controls.translate(run, input); }}) {
    }
    explicit Show(std::string_view fields) : Show(test::gameOf(fields)) {}

    /// Steps until the picture is that of the top loop.
    void step(Microseconds now = 0s) {
        do {
            run.step();
            sceneBuilder.compose(run, 1, now);
        } while (run.isRunning() && run.wantsStep());
    }

    void give(const Input& input) {
        run.queue(input);
        step();
    }

    void tap(std::initializer_list<std::string_view> keys) {
        for (const std::string_view name : keys) {
            run.queue(Input::press(keyNamed(name).value()));
            run.queue(Input::release(keyNamed(name).value()));
        }
        step();
    }

    std::string stack() const { return join(run.stackIds(), " "); }
    const Scene& scene() const { return sceneBuilder.scene(); }

    std::string transcript() const {
        std::vector<std::string> texts;
        for (const TranscriptEntry& entry : scene().transcript) texts.push_back(entry.text.substr(0, 10));
        return join(texts, "|");
    }

    std::shared_ptr<const Program> program;
    Controls controls{*program};
    SceneBuilder sceneBuilder;
    Run run;
};

std::string describe(const std::vector<Button>& buttons) {
    std::vector<std::string> each;
    for (const Button& button : buttons)
        each.push_back(concat(button.number, ":", button.input.text, ":", button.outcome));
    return join(each, " ");
}

constexpr std::string_view hall = R"("start": "hall", "actions": {"pause": ["Escape", "p"]},
    "variables": [{"name": "gold", "initial": 0}],
    "groups": [{"id": "all", "transitions": [{"on": {"signal": "died"}, "do": "quit"}]}],
    "loops": [
      {"id": "hall", "label": "Hall", "text": "Gold: {gold}", "group": "all", "transitions": [
        {"on": {"signal": "dig"}, "set": ["gold += 1"], "say": "Clink.", "do": "stay"},
        {"on": {"signal": "sing"}, "do": "restart"},
        {"on": {"signal": "buy"}, "if": "gold > 0", "do": "push", "to": "shop", "fade": 0.5},
        {"on": {"key": "2"}, "do": "stay"},
        {"on": {"action": "pause"}, "do": "push", "to": "shop"},
        {"on": {"after": 4}, "do": "stay"}]},
      {"id": "shop", "overlay": true, "variables": [{"name": "gold", "initial": 7}], "transitions": [
        {"on": {"choice": "Look"}, "do": "push", "to": "shop"},
        {"on": {"choice": "Pay"}, "if": "gold > 0", "set": ["gold = 0"], "do": "stay"},
        {"on": [{"choice": "Leave"}, {"key": "Enter"}, {"key": "Q"}], "do": "exit"}]}])";

}  // namespace

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    void cardShowsEveryWayOut() {
        const Card card = topCard(Show(hall).run);
        QCOMPARE(card.label, "Hall");
        QCOMPARE(card.text, "Gold: 0");
        QCOMPARE(describe(card.buttons), "1:dig:gold += 1 0:sing:Start again 3:buy: 4:died:Quit");
        QCOMPARE(card.hints, (std::vector<Hint>{{{"2"}, "", "Stay", true},
                                                {{"Escape", "P"}, "", "shop", true, "pause"},
                                                {{}, "after 4 s", "Stay", true}}));
    }

    void digitsRaiseSignalsUnlessTheLoopUsesThem() {
        Show show(hall);
        show.tap({"2"});
        QCOMPARE(show.run.stackChanges(), 0);
        show.tap({"1", "3"});
        QCOMPARE(show.stack(), "hall shop");
    }

    void aKeyIsReadByTheLoopThatTakesIt() {
        Show show(hall);
        show.tap({"P", "Up", "Enter", "1"});
        QCOMPARE(show.run.stackChanges(), 2);
        QCOMPARE(show.scene().layers.back().card.text, "Gold: 1");
    }

    void menuHoldsTheChoicesWhoseConditionHolds() {
        Show show(hall);
        show.tap({"P"});
        QCOMPARE(describe(topCard(show.run).menu), "0:Look: 0:Pay: 0:Leave:");
        QCOMPARE(topCard(show.run).hints.at(0).keys, std::vector<std::string>{"Q"});
        show.tap({"Down", "Enter"});
        QCOMPARE(describe(topCard(show.run).menu), "0:Look: 0:Leave:");
        QCOMPARE(show.scene().layers.back().selected, 1U);
    }

    void aNewMenuStartsAtItsTopAndAPausedOneKeepsItsPlace() {
        Show show(hall);
        show.tap({"P", "Down"});
        show.give(Input::choice("Look"));
        QCOMPARE(show.scene().layers.back().selected, 0U);
        show.tap({"Q"});
        QCOMPARE(show.scene().layers.back().selected, 1U);
        show.tap({"Q", "P"});
        QCOMPARE(show.scene().layers.back().selected, 0U);
    }

    void aPausedCardShowsItsOwnVariablesThoughItHadNoUpdate() {
        Show show(hall);
        show.tap({"P"});
        QCOMPARE(show.run.clock(0), 0s);
        QCOMPARE(show.scene().layers.size(), 2U);
        QCOMPARE(show.scene().layers[0].card.text, "Gold: 0");
        QCOMPARE(show.scene().layers[0].card.buttons.at(2).outcome, "");
    }

    void timerRunsAndCaptionsGo() {
        Show show(hall);
        show.give(Input::signal("dig"));
        for (int step = 1; step < 25; ++step) show.step();
        QCOMPARE(show.scene().timer, 0.25);
        QCOMPARE(show.scene().captions, std::vector<std::string>{"Clink."});
        show.step(show.sceneBuilder.nextChange().value());
        QVERIFY(show.scene().captions.empty());
        QVERIFY(!show.sceneBuilder.nextChange());
    }

    void pictureAndFadeWaitForTheFirstUpdate() {
        Show show(hall);
        show.tap({"1"});
        const Scene before = show.scene();
        show.run.queue(Input::signal("buy"));
        show.run.step();
        show.sceneBuilder.compose(show.run, 1, 0s);
        QCOMPARE(show.scene(), before);
        show.step();
        QCOMPARE(show.scene().fadeOpacity, 1);
        show.step(250ms);
        QCOMPARE(show.scene().fadeOpacity, 0.5);
        show.step(500ms);
        QCOMPARE(show.scene().fadeOpacity, 0);
    }

    void linesPickEntriesUnlessTheyAreCommands() {
        Show show(R"("start": "a", "timing": {"mode": "command"}, "loops": [{"id": "a", "transitions": [
            {"on": [{"choice": "Wait"}, {"choice": "Été"}, {"signal": "rain"}, {"command": "1"}, {"command": "*"}],
             "do": "stay"}]}])");
        const auto meaning = [&](std::string_view line) {
            return interpretLine(show.run, Input::command(line));
        };
        QCOMPARE(meaning("1"), Input::command("1"));
        QCOMPARE(meaning("2"), Input::choice("Été"));
        QCOMPARE(meaning("éTÉ"), Input::choice("Été"));
        QCOMPARE(meaning("3"), Input::signal("rain"));
        QCOMPARE(meaning("4"), Input::command("4"));
    }

    void transcriptKeepsItsOrderAndItsFinalText() {
        Show show(test::caseGame("cloak"), EndMode::CloseWindow);
        show.step();
        show.run.queue(Input::command("north"));
        show.give(Input::command("west"));
        QCOMPARE(show.transcript(), "Foyer|An empty f|north|It is pour|west|Cloakroom|A narrow r");
        show.give(Input::command("quit"));
        QVERIFY(show.transcript().ends_with("quit|You go hom|The end"));
        QCOMPARE(show.sceneBuilder.finalText(), "You go home early.");
        QVERIFY(!show.scene().layers.back().card.hasPrompt);
    }

    void transcriptIsBounded() {
        Show show(test::caseGame("cloak"));
        for (int line = 0; line < 2000; ++line) show.give(Input::command("sing"));
        QVERIFY(show.scene().transcript.size() <= 500);
    }

    void onlyAViewThatStaysOpenGetsAClosingScreen() {
        for (const auto closing : {EndMode::ShowEndScreen, EndMode::CloseWindow}) {
            Show show(test::gameOf(hall), closing);
            show.step();
            show.tap({"4"});
            QCOMPARE(show.scene().layers.back().card.label,
                     closing == EndMode::ShowEndScreen ? "The end" : "Hall");
        }
    }
};

QTEST_APPLESS_MAIN(SceneTest)
#include "scene_test.moc"
