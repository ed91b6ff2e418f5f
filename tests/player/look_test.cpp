// Dialogue, areas, themes and backdrops, as a host sees them through Engine.

#include <algorithm>
#include <array>
#include <cmath>

#include <QRandomGenerator>
#include <QTest>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"
#include "core/ui/game_theme.hpp"
#include "loopgraph/engine.hpp"
#include "tests/player/played_game.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;

namespace {

class Reader {
public:
    explicit Reader(std::string_view fields, bool hints = false)
        : engine(write(fields), {.onTrace = [this](std::string_view line) { trace += concat(line, "\n"); },
                                 .hints = hints}) {
        step();
    }

    const Frame& frame() { return engine.frame(font_); }
    void step(int count = 3) {
        for (int i = 0; i < count; ++i) engine.step();
        frame();
    }
    void tap(std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) {
            engine.press(key);
            engine.release(key);
            step();
        }
    }
    void point(Point to) {
        engine.moveMouse(to);
        step();
    }

    /// All text on the screen.
    std::string seen() {
        std::vector<std::string> texts;
        const DrawList& list = frame().drawing;
        for (const DrawList::Item& item : list.items()) {
            if (item.kind == DrawList::Item::Kind::Text) texts.emplace_back(list.textOf(item).letters);
        }
        return join(texts, "|");
    }
    /// The names of the images on the screen, from the back to the front.
    std::string images() {
        std::vector<std::string> names;
        for (const DrawList::Item& item : frame().drawing.items()) {
            if (item.kind == DrawList::Item::Kind::Image) names.push_back(nameOf(item.index));
        }
        return join(names, " ");
    }
    std::string nameOf(std::uint32_t image) const {
        return engine
            .imagePath({.kind = DrawList::Item::Kind::Image, .color = {}, .index = image, .source = {}})
            .substr(folder_.path().size());
    }
    std::string stack() const { return join(engine.stack(), " "); }

private:
    std::string write(std::string_view fields) const {
        const std::string image = readBytes(test::sourcePath("tests/world/assets/sheet.png"));
        for (const char* name : {"a", "b", "c", "d", "face"}) folder_.write(name, image);
        folder_.write("body.lua", R"(function draw() gfx.text("World", 0, 0) end
            function update() if input.held("Right") then log("right") end end)");
        return folder_.write("game.loops.json",
                             concat(R"({"format": "loopgraph", "version": 2, "start": "a", )", fields, "}"));
    }

    test::ScratchFolder folder_;
    test::Monospace font_;

public:
    std::string trace;
    Engine engine;
};

constexpr std::string_view forge = R"("variables": [{"name": "asked", "initial": false}], "loops": [
    {"id": "a", "image": "a", "lines": [{"who": "Smith", "text": "Morning.", "image": "face"},
        {"text": "Hidden.", "if": "asked"}, {"text": "{asked: More|Well}?"}],
     "transitions": [
        {"on": {"choice": "Ask{asked: again}"}, "set": ["asked = true"], "do": "stay",
         "lines": [{"text": "Before.", "if": "not asked"}, {"text": "Never saw it."}]},
        {"on": {"choice": "Leave"}, "do": "replace", "to": "b", "fade": 9, "lines": [{"text": "Bye."}]},
        {"on": {"key": "Escape"}, "do": "push", "to": "pause"}]},
    {"id": "b", "image": "b", "lines": [{"text": "One."}, {"text": "Two."}], "transitions": [
        {"on": {"key": "*"}, "do": "quit", "lines": [{"who": "Owl", "text": "Farewell."}]}]},
    {"id": "pause", "overlay": true, "transitions": [{"on": {"key": "Escape"}, "do": "exit"}]}])";

constexpr std::string_view roomTransitions = R"("transitions": [
    {"on": {"choice": "Wall"}, "area": [0, 0, 300, 200], "say": "wall", "do": "stay"},
    {"on": {"choice": "Door"}, "area": [50, 50, 50, 100], "if": "false", "do": "quit"},
    {"on": {"choice": "Door"}, "say": "locked", "do": "stay"},
    {"on": {"choice": "Ghost"}, "area": [400, 0, 50, 50], "if": "false", "do": "quit"},
    {"on": {"signal": "Bell"}, "area": [500, 0, 50, 50], "say": "rung", "do": "stay"}])";

}  // namespace

class LookTest : public QObject {
    Q_OBJECT

private slots:
    void theMenuComesWithTheLastLine() {
        Reader game(forge);
        QCOMPARE(game.seen(), "Smith|Morning.");
        QCOMPARE(game.images(), "a face");
        QVERIFY(game.frame().hitBoxes.empty());
        game.tap({"Down", "Space"});
        QCOMPARE(game.seen(), "Escape|Well?|Ask|Leave");
        QCOMPARE(game.trace, "0 init a\n");
    }

    void theMenuStandsOnTheDialogueHoweverLongItIs() {
        const auto footOf = [](std::string_view moreEntries) {
            Reader game(
                concat(R"("loops": [{"id": "a", "image": "a", "lines": [{"text": "Well?"}], "transitions": [
                {"on": {"choice": "Go"}, "do": "quit"})",
                       moreEntries, "]}]"));
            return game.frame().hitBoxes.back().box.bottom();
        };
        QVERIFY(footOf("") > 360 * 0.65);
        QVERIFY(std::abs(footOf("") - footOf(R"(, {"on": {"choice": "Wait"}, "do": "stay"})")) < 1);
    }

    void anAnswerComesBeforeAnythingElse() {
        Reader game(forge);
        game.tap({"MouseLeft", "Enter", "Escape"});
        QCOMPARE(game.seen(), "Never saw it.");
        game.tap({"Enter", "Enter"});
        QCOMPARE(game.seen(), "Escape|More?|Askagain|Leave");
        QCOMPARE(game.engine.picture().layers.at(0).menu.at(0), "Ask{asked: again}");
        game.tap({"Down", "Enter"});
        QCOMPARE(game.stack(), "b");
        QCOMPARE(game.seen(), "Bye.");
        QCOMPARE(game.images(), "a");
        QCOMPARE(game.frame().fadeOpacity, 0);
        game.tap({"Enter"});
        QCOMPARE(game.seen(), "One.");
        QCOMPARE(game.images(), "b");
        QVERIFY(game.frame().fadeOpacity > 0);
    }

    void aNamedKeyWorksAndTheLineWaits() {
        Reader game(forge);
        game.tap({"Escape"});
        QCOMPARE(game.stack(), "a pause");
        game.tap({"Escape"});
        QCOMPARE(game.seen(), "Smith|Morning.");
    }

    void anyKeyWaitsForTheLastLineAndLastWordsAreShown() {
        Reader game(forge);
        game.engine.choose("Leave");
        game.step();
        game.tap({"X", "X"});
        VERIFY_CONTAINS(game.seen(), "Two.");
        game.tap({"X"});
        QVERIFY(!game.engine.isRunning());
        VERIFY_CONTAINS(game.seen(), "Owl: Farewell.");
    }

    void aClickGoesOnAsEnterDoes() {
        Reader game(
            R"("loops": [{"id": "a", "lines": [{"text": "Hm."}], "transitions": [{"on": {"key": "Enter"}, "do": "restart"}]}])");
        game.tap({"MouseLeft", "MouseLeft", "Enter"});
        QCOMPARE(QString::fromStdString(game.trace).count("end a"), 3);
    }

    void linesChangeNothingOfARun() {
        const auto game = [](std::string_view lines) {
            return concat(R"("loops": [{"id": "a", )", lines, R"("transitions": [{)", lines,
                          R"("on": {"after": 0.5}, "say": "Time.", "do": "restart"}]}])");
        };
        Reader plain(game(""));
        Reader talking(game(R"("lines": [{"text": "A"}, {"text": "B"}, {"text": "C"}], )"));
        plain.step(39);
        talking.tap({"Enter"});
        talking.step(36);
        VERIFY_CONTAINS(plain.trace, "Time.");
        QCOMPARE(talking.trace, plain.trace);
    }

    void pagesLoseNothingAndStayOnTheScreen() {
        QRandomGenerator random(5);
        const std::array positions{"bottom", "top", "left", "right", "center"};
        const std::array words{"word ", "End. ", "長い文章です", "é", "Supercalifragilisticexpialidocious"};
        for (std::size_t round = 0; round < 20; ++round) {
            std::string text;
            for (int count = random.bounded(1, 200); count > 0; --count) text += words.at(random.bounded(5));
            const Box screen{0, 0, 1.0 * random.bounded(200, 1500), 1.0 * random.bounded(200, 1500)};
            Reader game(
                concat(R"("screen": {"width": )", numberText(screen.w), R"(, "height": )",
                       numberText(screen.h), R"(}, "theme": {"position": ")", positions.at(round % 5),
                       R"("}, "loops": [{"id": "a", "lines": [{"text": ")", text,
                       R"(", "image": "face"}], "transitions": [{"on": {"choice": "Go"}, "do": "quit"}]}])"));
            std::string read = game.engine.picture().layers.at(0).line;
            for (int page = 0; page < 100 && game.frame().hitBoxes.empty(); ++page) {
                game.tap({"Enter"});
                read += game.engine.picture().layers.at(0).line;
            }
            for (std::string* letters : {&read, &text}) std::erase(*letters, ' ');
            QCOMPARE(read, text);
            const Box button = game.frame().hitBoxes.at(0).box;
            QVERIFY(screen.contains({button.x, button.y}) &&
                    screen.contains({button.right(), button.bottom()}));
            QCOMPARE(std::ranges::count(game.frame().drawing.items(), DrawList::Item::Kind::Clip,
                                        &DrawList::Item::kind),
                     0);
        }
    }

    void aTranscriptGetsAllLinesAtOnce() {
        Reader game(
            R"("timing": {"mode": "command"}, "loops": [{"id": "a", "lines": [{"who": "A", "text": "One"}, {"text": "Two"}],
            "transitions": [{"on": {"command": "ask"}, "do": "stay", "lines": [{"who": "A", "text": "No"}]}]}])");
        game.engine.command("ask");
        game.step();
        QCOMPARE(join(game.engine.picture().transcript, "|"), "a|A: One|Two|> ask|A: No");
    }

    void theSmallestAreaUnderThePointerIsPicked() {
        Reader game(concat(R"("loops": [{"id": "a", )", roomTransitions, "}]"));
        QCOMPARE(game.seen(), "");
        game.point({60, 60});
        QCOMPARE(game.seen(), "Door");
        game.point({410, 10});
        QCOMPARE(game.seen(), "");
        game.tap({"MouseLeft", "Enter"});
        QCOMPARE(game.trace, "0 init a\n");
        game.point({60, 60});
        game.tap({"MouseLeft"});
        VERIFY_CONTAINS(game.trace, "locked");
    }

    void keysReachEveryArea() {
        Reader game(concat(R"("loops": [{"id": "a", )", roomTransitions, "}]"));
        std::vector<std::string> names;
        for (const char* key : {"Right", "Down", "Tab", "Tab", "Left"}) {
            game.tap({key});
            names.push_back(game.seen());
        }
        QCOMPARE(join(names, " "), "Wall Door Bell Wall Bell");
        game.tap({"Enter"});
        VERIFY_CONTAINS(game.trace, "rung");
    }

    void aBodyKeepsItsArrowsAndItsLastLineCanBePutAway() {
        Reader game(concat(
            R"("loops": [{"id": "a", "image": "a", "script": "body.lua", "lines": [{"text": "Hi."}], )",
            roomTransitions, "}]"));
        QCOMPARE(game.frame().drawing.items().front().kind, DrawList::Item::Kind::Image);
        QCOMPARE(game.seen(), "World|Hi.");
        game.tap({"Enter", "Tab"});
        game.engine.press("Right");
        game.step();
        QCOMPARE(game.seen(), "World|Wall");
        VERIFY_CONTAINS(game.trace, "right");
    }

    void playersSeeNoHints() {
        const auto game = [](std::string_view theme) {
            return concat(
                R"("variables": [{"name": "poison", "initial": false}], "status": "{poison: Ill|Well}", "theme": {)",
                theme,
                R"(}, "loops": [{"id": "trap"}, {"id": "a", "transitions": [
                {"on": [{"key": "Q"}, {"signal": "drink"}], "do": "replace", "to": "trap"},
                {"on": [{"choice": "Cure"}, {"key": "C"}], "if": "poison", "do": "quit"}, {"on": {"choice": "Wait"}, "do": "stay"}]}])");
        };
        QCOMPARE(Reader(game("")).seen(), "Well|a|Wait|1|drink|Q");
        QCOMPARE(Reader(game(""), true).seen(), "Well|poison|false|a|Wait|1|drink|trap|Q|trap|C|Quit");
        Reader dimmed(game(R"("prompts": false, "disabled": "dim")"));
        QCOMPARE(dimmed.seen(), "Well|a|Cure|Wait|1|drink");
        QCOMPARE(dimmed.frame().hitBoxes.front().label, "Wait");
    }

    void anOverlayDoesNotHideTheSceneBehindAnInheritedImage() {
        const auto imagesWith = [](std::string_view overlay) {
            Reader game(concat(
                R"("image": "c", "groups": [{"id": "menus", "image": "d"}], "loops": [{"id": "a", "image": "a",
                "transitions": [{"on": {"start": true}, "do": "push", "to": "b"}]}, {"id": "b", )",
                overlay, "}]"));
            return game.images();
        };
        QCOMPARE(imagesWith(R"("overlay": true)"), "a");
        QCOMPARE(imagesWith(R"("overlay": true, "group": "menus")"), "a d");
        QCOMPARE(imagesWith(R"("overlay": false)"), "c");
        QCOMPARE(imagesWith(R"("image": "")"), "");
    }

    void theFrameNamesTheImagesThatAreNear() {
        Reader game(
            R"("loops": [{"id": "a", "image": "a", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "fork"}]},
            {"id": "fork", "transitions": [{"on": {"start": true}, "do": "replace", "to": "b"}]},
            {"id": "b", "image": "b", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "c"}]}, {"id": "c", "image": "c"}])");
        const auto near = [&] {
            std::string names;
            for (const std::uint16_t id : game.frame().nearImages) names += game.nameOf(id);
            return names;
        };
        QCOMPARE(near(), "ab");
        game.tap({"N"});
        QCOMPARE(near(), "bc");
    }

    void everyThemeIsLegible() {
        // The contrast ratio of the Web Content Accessibility Guidelines, with a plain gamma.
        const auto contrast = [](Color one, Color other) {
            const auto light = [](Color color) {
                const auto linear = [](int part) { return std::pow(part / 255.0, 2.2); };
                return 0.2126 * linear(color.red) + 0.7152 * linear(color.green) +
                       0.0722 * linear(color.blue) + 0.05;
            };
            return std::max(light(one) / light(other), light(other) / light(one));
        };
        std::vector<ReadyTheme> themes = readyThemes();
        themes.push_back({"only a light panel", {.panel = "#ffffff"}});
        themes.push_back({"only dark text", {.text = "#000000"}});
        for (const auto& [name, fields] : themes) {
            const GameTheme theme(fields);
            QVERIFY2(contrast(theme.text, theme.button) > 7 && contrast(theme.accent, theme.panel) > 4 &&
                         contrast(theme.onAccent, theme.accent) > 4,
                     name.data());
        }
    }
};

QTEST_APPLESS_MAIN(LookTest)
#include "look_test.moc"
