// Frames as data: layout, hit boxes, the prompt and fades, with no display and no font.

#include <cmath>

#include <QRandomGenerator>
#include <QTest>

#include "core/model/text.hpp"
#include "loopgraph/engine.hpp"
#include "tests/player/played_game.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace std::chrono_literals;

namespace {

/// A game behind the public interface, as a back end sees it.
class BackEnd {
public:
    explicit BackEnd(std::string_view fields)
        : engine(write(fields), {.onTrace = [this](std::string_view line) { trace += concat(line, "\n"); },
                                 .onWarning = [](std::string_view) {}}) {
        run();
    }

    /// Takes a few steps, and returns the frame.
    const Frame& run(int steps = 3) {
        for (int step = 0; step < steps; ++step) engine.step();
        return frame();
    }
    const Frame& frame() { return engine.frame(font); }

    /// Presses the keys in order, and then releases them.
    const Frame& chord(std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) engine.press(key);
        for (const std::string_view key : keys) engine.release(key);
        return run();
    }

    /// The first text item that starts with those words. Its width is the one that it wraps at.
    std::optional<Box> text(std::string_view words) {
        const DrawList& list = frame().drawing;
        for (const DrawList::Item& item : list.items()) {
            if (item.kind != DrawList::Item::Kind::Text) continue;
            const auto [letters, style] = list.textOf(item);
            if (letters.starts_with(words))
                return Box{item.x, item.y, item.w,
                           static_cast<TextMeasurer&>(font).measure(letters, style).y};
        }
        return std::nullopt;
    }

    /// With a bar at the cursor.
    std::string line() {
        TextInput prompt = frame().prompt.value();
        return prompt.text.insert(prompt.cursor, "|");
    }

    test::ScratchFolder folder;
    test::Monospace font;
    std::string trace;
    Engine engine;

private:
    std::string write(std::string_view fields) const {
        folder.write("blue.lua", R"(function draw() gfx.rect(0, 0, 640, 360, "#0000ff") end)");
        folder.write("game.loops.json",
                     concat(R"({"format": "loopgraph", "version": 1, "start": "a", )", fields, "}"));
        return folder.path();
    }
};

std::string choices(int count) {
    std::vector<std::string> transitions;
    for (int i = 0; i < count; ++i)
        transitions.push_back(
            concat(R"({"on": {"choice": "Entry )", i, R"("}, "say": "Picked )", i, R"(.", "do": "stay"})"));
    return join(transitions, ",");
}

constexpr std::string_view parser =
    R"("loops": [{"id": "a", "text": "שלום", "timing": {"mode": "command"}, "transitions": [
    {"on": {"command": "*"}, "say": "No.", "do": "stay"}, {"on": {"key": "Q"}, "say": "Key.", "do": "stay"}]}])";

}  // namespace

class FrameTest : public QObject {
    Q_OBJECT

private slots:
    void theSameInputGivesTheSameFrame() {
        const std::string game = concat(R"("loops": [{"id": "a", "transitions": [)", choices(3), "]}]");
        BackEnd one(game);
        BackEnd other(game);
        QVERIFY(one.frame() == other.frame());
        QVERIFY(one.chord({"Down"}) != other.run());
        QVERIFY(one.run() == other.chord({"Down"}));
    }

    void aClickInAHitBoxPicksItsEntry() {
        BackEnd game(concat(R"("loops": [{"id": "a", "transitions": [)", choices(3), "]}]"));
        const HitBox second = game.frame().hitBoxes.at(1);
        QCOMPARE(second.label, "Entry 1");
        QVERIFY(second.box.contains(game.text("Entry 1")->center()));
        game.engine.moveMouse(second.box.center());
        game.chord({"MouseLeft"});
        QVERIFY(game.text("Picked 1."));
    }

    void aTitleCardDoesNotSayTitle() {
        const auto card = [](std::string_view label) {
            return concat(R"("title": "Quest", "loops": [{"id": "a", "kind": "title", "label": ")", label,
                          R"("}])");
        };
        QVERIFY(BackEnd(card("Title")).frame() == BackEnd(card("Quest")).frame());
        BackEnd sequel(card("Part two"));
        QVERIFY(sequel.text("Part two").value().y < sequel.text("Quest").value().y);
    }

    void aCaptionHidesNoButtonAndNothingLeavesTheScreen() {
        QRandomGenerator random(3);
        const std::array looks{"", R"("overlay": true,)", R"("script": "blue.lua",)"};
        for (std::size_t round = 0; round < 90; ++round) {
            const Box screen{0, 0, 1.0 * random.bounded(200, 1500), 1.0 * random.bounded(200, 1500)};
            const int entries = random.bounded(1, 14);
            BackEnd game(concat(R"("screen": {"width": )", numberText(screen.w), R"(, "height": )",
                                numberText(screen.h), R"(}, "loops": [{"id": "a", )", looks.at(round % 3),
                                R"("text": ")", std::string(random.bounded(400), 't'),
                                R"(", "transitions": [{"on": {"key": "S"}, "do": "stay", "say": "Hark)",
                                std::string(random.bounded(300), 'k'), R"("}, )", choices(entries), "]}]"));
            game.chord({"S"});
            const Frame frame = game.chord({"Up"});
            const Box caption = game.text("Hark").value();
            QVERIFY(caption.y > 0 && caption.bottom() < screen.h);
            QCOMPARE(frame.hitBoxes.back().label, concat("Entry ", entries - 1));
            for (const auto& [box, label] : frame.hitBoxes)
                QVERIFY(box.bottom() < caption.y && screen.contains({box.x, box.y}) &&
                        box.right() < screen.w);
        }
    }

    void aMenuStaysWhereItIsWhenACaptionGoes() {
        BackEnd game(concat(R"("loops": [{"id": "a", "transitions": [)", choices(8), "]}]"));
        const std::vector<HitBox> boxes = game.chord({"Enter"}).hitBoxes;
        QVERIFY(game.text("Picked"));
        QVERIFY(game.run(600).hitBoxes == boxes);
        QVERIFY(!game.text("Picked"));
    }

    void aLongMenuIsClippedAndScrolls() {
        BackEnd game(concat(R"("loops": [{"id": "a", "transitions": [)", choices(60), "]}]"));
        QVERIFY(!game.text("Entry 59"));
        for (const auto kind : {DrawList::Item::Kind::Clip, DrawList::Item::Kind::EndClip})
            QCOMPARE(std::ranges::count(game.frame().drawing.items(), kind, &DrawList::Item::kind), 1);
        game.engine.scroll(2);
        QCOMPARE(game.frame().hitBoxes.front().label, "Entry 2");
        for (int page = 0; page < 8; ++page) game.chord({"PageDown"});
        QCOMPARE(game.frame().hitBoxes.back().label, "Entry 59");
    }

    void aFadeHoldsThePictureBefore() {
        BackEnd game(R"("timing": {"mode": "event"}, "loops": [{"id": "b", "script": "blue.lua"},
            {"id": "a", "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "b", "fade": 2}]}])");
        const DrawList before = game.frame().drawing;
        game.engine.press("Enter");
        for (int call = 0; call < 3; ++call) game.engine.advance(10s);
        QVERIFY(game.engine.advance(11s).value() < 11100ms);
        QCOMPARE(game.frame().fadeOpacity, 0.5);
        QVERIFY(game.frame().fadingOut == before);
        QCOMPARE(game.frame().drawing.items().size(), 1U);
        QVERIFY(!game.engine.advance(12s));
        QVERIFY(game.frame().fadingOut.items().empty());
    }

    void thePromptEditsWholeCharactersAndWords() {
        BackEnd game(parser);
        game.engine.type("take\nthe cafe\u0301");
        game.chord({"Backspace"});
        QCOMPARE(game.line(), "take the caf|");
        game.chord({"Ctrl", "Left"});
        game.chord({"Ctrl", "Backspace"});
        QCOMPARE(game.line(), "take |caf");
        QCOMPARE(game.chord({"Shift", "End"}).prompt->selection(), "caf");
        game.engine.type("鍵");
        QCOMPARE(game.line(), "take 鍵|");
        game.chord({"Ctrl", "Z"});
        QCOMPARE(game.line(), "take caf|");
        game.chord({"Enter"});
        QVERIFY(game.text("› take caf") && game.text("No."));
        game.engine.type("dra");
        game.chord({"Up"});
        QCOMPARE(game.line(), "take caf|");
        game.chord({"Down"});
        QCOMPARE(game.line(), "dra|");
        game.engine.type(std::string(5000, 'x'));
        QCOMPARE(game.frame().prompt->text.size(), 1000U);
        QVERIFY(game.frame().prompt->cursorBox.right() < 640);
    }

    void aKeyThatTheCardShowsIsNotTypedIntoAnEmptyLine() {
        BackEnd game(parser);
        for (const char* key : {"Q", "E", "Q"}) {
            game.engine.press(key);
            game.engine.type(key);
            game.engine.release(key);
        }
        game.run();
        QCOMPARE(game.line(), "EQ|");
        QCOMPARE(QString::fromStdString(game.trace).count("Key."), 1);
    }

    void rightToLeftTextStartsAtTheRight() {
        BackEnd game(parser);
        const DrawList& list = game.frame().drawing;
        const auto isFlushRight = [&](const DrawList::Item& item) {
            return item.kind == DrawList::Item::Kind::Text &&
                   list.textOf(item).style.align == TextStyle::Align::Right;
        };
        QCOMPARE(std::ranges::count_if(list.items(), isFlushRight), 1);
        QCOMPARE(list.textOf(*std::ranges::find_if(list.items(), isFlushRight)).letters, "שלום");
    }
};

QTEST_APPLESS_MAIN(FrameTest)
#include "frame_test.moc"
