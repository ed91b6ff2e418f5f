// Classes, collision filters, draw modes and fonts, as a script uses them.

#include <random>

#include "core/assets/game_assets.hpp"
#include "core/media/text_metrics.hpp"
#include "tests/cli/call.hpp"
#include "tests/script/scripted.hpp"
#include "tests/support/fonts.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// The middle of the first thing that the script draws, to the nearest pixel.
Point middleDrawnBy(const std::string& script) {
    const DrawList::Item item = Scripted(script).step().screen.items().at(0);
    return {std::round(item.x + item.w / 2), std::round(item.y + item.h / 2)};
}

std::string gameIn(const ScratchFolder& folder, const std::string& script) {
    folder.write("game/a.lua", script);
    return folder.write(
        "game/g.loops.json",
        R"({"format": "loopgraph", "version": 1, "start": "a", "loops": [{"id": "a", "script": "a.lua", "transitions": [{"on": {"key": "Q"}, "do": "quit"}]}]})");
}

}  // namespace

class EffectsTest : public QObject {
    Q_OBJECT

private slots:
    void anObjectInheritsFromItsClass() {
        Scripted game(R"(
            local Foe = {w = 8, health = 3} Foe.__index = Foe
            function Foe:hurt() self.health = self.health - 1 end
            function Foe:update() self:hurt() end
            local Boss = setmetatable({w = 32, tag = "boss"}, Foe) Boss.__index = Boss
            local boss = world.spawn(setmetatable({x = 5}, Boss))
            local odd = world.spawn(setmetatable({}, {__index = function(self, key) return key == "me" and self or nil end}))
            function after_physics()
              boss:remove() boss:hurt()
              log(boss.x, boss.w, boss.tag, boss.health, Foe.health, boss.none, odd.me == odd, world.spawn{}.hurt)
            end)");
        QCOMPARE(game.step().output(), "5.0 32.0 boss 1 3 nil true nil");
    }

    void theNewNamesWork() {
        const std::string level =
            "local map = world.tile_map(10) map:define('#', {solid = true}) "
            "map:define('o', {sensor = true}) map:fill(0, 0, '  o #') ";
        for (const auto& [script, output] : Cases{
                 {"local t = world.traits(world.spawn({}, {collision_layers = 32, collision_mask = {3, 1}})) "
                  "log(t.collision_layers[1], table.unpack(t.collision_mask))",
                  "32 1 3"},
                 {"world.spawn({w = 4, h = 4, vx = 9000, vy = 60}, {bullet = true, touch_tile = "
                  "function(self, hit) "
                  "log(hit.map == map, hit.tile, hit.column, hit.normal_x, self.vy) end})",
                  "true o 2 0.0 0.0\ntrue # 4 -1.0 0.0"},
                 {"world.spawn({w = 4, h = 4, vx = 9000}, {touch_tile = function(self, hit) log(hit.tile) "
                  "self:remove() "
                  "world.traits(self).touch_tile = error end})",
                  "o"},
                 {"world.spawn(setmetatable({}, {__index = {w = 4, h = 4, vx = 9000, "
                  "touch_tile = function(_, hit) log(hit.tile) end}}))",
                  "o\n#"},
                 {"map.collision_layers = 2 local o = world.spawn({}, {collision_mask = 1}) "
                  "log(world.solid_in(0, 0, 99, 9), world.solid_in(0, 0, 99, 9, o), world.raycast(0, 5, 99, "
                  "5, {mask = 1}))",
                  "true false nil"},
                 {"local hit = world.raycast(0, 5, 99, 5) log(hit.x, hit.y, hit.distance, hit.tile, "
                  "hit.object)",
                  "40.0 5.0 40.0 # nil"},
                 {"local o = world.spawn{x = 9, w = 9, h = 9} log(world.raycast(0, 5, 99, 5).object == o, "
                  "world.raycast(0, 5, 99, 5, {except = o}).x, world.raycast(0, 5, 99, 5, {solid_only = "
                  "true}).x)",
                  "true 40.0 40.0"},
                 {"world.layer(-1, {parallax_x = 0.5}) world.camera.x = 100 world.spawn({x = 60, w = 9, h = "
                  "9}, {layer = -1}) "
                  "log(#world.objects_under(12, 2), #world.objects_under(12, 2, 'foe'), world.to_world(12, "
                  "2, -1))",
                  "1 0 62.0 2.0"},
                 {"local o = world.spawn({}, {animation = {count = 2, fps = 60, repeats = false}}) local t = "
                  "world.traits(o) "
                  "after(0.1, function() log(t.finished, t.frame) world.restart_animation(o) log(t.finished, "
                  "t.frame) end)",
                  "true 1\nfalse 0"},
             })
            QCOMPARE(Scripted(level + script).step(9).output(), output);
    }

    void aMistakeIsNamed() {
        for (const auto& [script, words] : Cases{
                 {"world.spawn({}, {collision_mask = {0}})", "`collision_mask` must be from 1 to 32"},
                 {"world.spawn({}, {collision_layers = 'foe'})", "a number from 1 to 32, or a list of them"},
                 {"world.spawn({}, {blend = 'screen'})", R"("normal" or "add")"},
                 {"world.spawn({}, {touch_tile = 1})", "`touch_tile` must be a function"},
                 {"world.raycast(0, 0, 1, 1, {masks = 1})", "Did you mean `mask`?"},
                 {"gfx.mode{world = true}", "Only `draw` can draw"},
                 {"gfx.text_size('a', {font = 'no.ttf'})", "`no.ttf` is not in the game's folder"},
                 {"gfx.text_size('a', {font = 'hero.png'})", "`hero.png` is not a TTF or OTF font"},
             })
            VERIFY_CONTAINS(Scripted(script).step().error(), words);
    }

    void whatIsNewCountsInTheHash() {
        const auto hashOf = [](const std::string& traits) {
            return Scripted("world.spawn({}, {" + traits + "})").step().run.hash();
        };
        for (const char* traits :
             {"bullet = true", "collision_mask = {}", "opacity = 0.5", "pivot_x = 0", "touch_tile = log"})
            QVERIFY2(hashOf(traits) != hashOf(""), traits);
    }

    void aPictureIsTurnedAndMirroredAboutItsPivot() {
        QCOMPARE(middleDrawnBy(
                     "world.spawn({x = 100, y = 100, w = 40, h = 10}, {pivot_x = 0, angle = math.pi / 2})"),
                 (Point{100, 125}));
        QCOMPARE(middleDrawnBy("world.spawn({x = 100, image = 'hero.png'}, {pivot_x = 0.25, flip_x = true})"),
                 (Point{100, 8}));
        QCOMPARE(middleDrawnBy(
                     "function draw() gfx.image('hero.png', 100, 0, {pivot_x = 0.25, flip_x = true}) end"),
                 (Point{100, 8}));
        QCOMPARE(
            middleDrawnBy("function draw() gfx.mode{pivot_y = 1} gfx.rect(0, 0, 10, 40, nil, math.pi) end"),
            (Point{5, 60}));
        QCOMPARE(middleDrawnBy("function draw() gfx.mode{pivot_x = 0} gfx.line(0, 0, 0, 40) end"),
                 (Point{0, 20}));
    }

    void aModeDrawsInTheWorldBetweenStepsAndEndsWithDraw() {
        Scripted game(R"(
            world.layer(0, {parallax_x = 0.5})
            local foe = world.spawn({x = 70, y = 50, w = 10, h = 10}, {opacity = 0.5, blend = "add"})
            world.camera.zoom, world.camera.offset_y = 2, 5
            function update() world.camera.x, foe.x = world.camera.x + 8, foe.x + 12 end
            function draw()
              gfx.rect(1, 1, 1, 1)
              gfx.mode{layer = 0, opacity = 0.5, blend = "add"}
              gfx.rect(world.traits(foe).drawn_x, world.traits(foe).drawn_y, 10, 10)
              gfx.text("a", 100, 50, {opacity = 0.5})
            end)");
        game.step(3).screen.clear();
        game.run.draw(0, game.screen, 0.5);
        const std::vector<DrawList::Item>& items = game.screen.items();
        QCOMPARE(items.at(0), (DrawList::Item{.color = {255, 255, 255, 128},
                                              .x = 180,
                                              .y = 90,
                                              .w = 20,
                                              .h = 20,
                                              .source = {},
                                              .blend = Blend::Add}));
        QCOMPARE(items.at(1), (DrawList::Item{.color = white, .x = 1, .y = 1, .w = 1, .h = 1, .source = {}}));
        QCOMPARE(items.at(2), items.at(0));
        QCOMPARE(items.at(3).color.alpha, 64);
        QCOMPARE(game.screen.textOf(items.at(3)).style.size, 32);
        QCOMPARE(game.screen.mode(), DrawMode{});
    }

    void theCamerasOffsetHoldsWhileItFollows() {
        QCOMPARE(middleDrawnBy("world.camera.follow = world.spawn{w = 8, h = 8} world.camera.lag = 1 "
                               "world.camera.offset_x = 6"),
                 (Point{314, 180}));
    }

    void textIsMeasuredByTheFontsOwnMetrics() {
        // Each letter of this font is 1233 of 2048 units wide.
        Scripted game(TextFiles::Texts{{"f.ttf", readBytes(monospacedFontPath)}, {"a.lua", R"(
            local style = {font = "f.ttf", size = 2048, line_height = 1}
            log(gfx.text_size("Привет\r\nab", style))
            log(gfx.text_size("日本", style))
            style.width = 1233 * 7
            log(gfx.text_size("one two three", style)))"}});
        QCOMPARE(game.step().output(), "7398.0 4096.0\n4096.0 2048.0\n8631.0 4096.0");
    }

    void linesBreakAtWordsAndElseAnywhere() {
        const FontFile font("f", readBytes(monospacedFontPath));
        for (const auto& [text, lines] : Cases{{"one two  three", "one two\nthree"},
                                               {"a well-known", "a well-\nknown"},
                                               {"a abcdefghij", "a\nabcdefg\nhij"},
                                               {"a\n\n b\n", "a\n\n b\n"},
                                               {"日本語の。本", "日本語\nの。本"},
                                               {"\xff\xfe", "\xff\xfe"}})
            QCOMPARE(wrapText(text, {.size = 10, .width = 43, .font = &font}), lines);
        QCOMPARE(wrapText("ab", {.width = 1, .font = &font}), "a\nb");
    }

    void withoutAFontTheMeasureIsCloseToThatOfThePlayersOwn() {
        const FontFile inter("f", readBytes(interFontPath));
        for (const char* text : {"Score: 1,250", "Press any key to continue", "GAME OVER", "Новая игра"})
            QVERIFY2(std::abs(measureText(text, {}).x / measureText(text, {.font = &inter}).x - 1) < 0.05,
                     text);
    }

    void aDamagedFontIsRefusedOrMeasuredWithoutHarm() {
        std::mt19937 random(1);
        for (const char* path : {serifFontPath, interFontPath}) {
            const std::string whole = readBytes(path);
            for (const std::size_t size :
                 {std::size_t{0}, std::size_t{5}, std::size_t{100}, whole.size() / 2})
                QVERIFY_THROWS_EXCEPTION(std::runtime_error, FontFile("f", whole.substr(0, size)));
            for (int round = 0; round < 40; ++round) {
                std::string bytes = whole;
                for (int i = 0; i <= round * round; ++i)
                    bytes[random() % (round % 2 == 0 ? bytes.size() : 400)] = static_cast<char>(random());
                try {
                    QVERIFY(std::isfinite(FontFile("f", bytes).widthOf("Affine AV é")));
                } catch (const std::runtime_error& refusal) {
                    VERIFY_CONTAINS(refusal.what(), "font");
                }
            }
        }
    }

    void aBadFontIsNamed() {
        const ScratchFolder folder;
        const std::string font = readBytes(serifFontPath);
        folder.write("outside.ttf", font);
        folder.write("game/cut.ttf", font.substr(0, 9000));
        std::filesystem::resize_file(folder.write("game/huge.ttf", font), std::uintmax_t{1} << 32U);
        for (const auto& [name, words] : Cases{{"../outside.ttf", "lies outside the game's folder"},
                                               {"cut.ttf", "is a damaged font: it is cut short"},
                                               {"huge.ttf", "is larger than 32 MiB"}}) {
            Call call(
                {"run", gameIn(folder, concat("gfx.text_size('a', {font = '", name, "'})")), "--play", "-"});
            QCOMPARE(call.finish(), 1);
            VERIFY_CONTAINS(call.err, concat("a.lua:1: The file `", name, "` ", words));
        }
    }

    void theFontThatAScriptNamesIsAmongTheFilesToPack() {
        const ScratchFolder folder;
        folder.write("game/art/Serif.TTF", readBytes(serifFontPath));
        const std::string game =
            gameIn(folder, "function draw() gfx.text('a', 0, 0, {font = 'art/Serif.TTF'}) end");
        QVERIFY(findGameAssets(loadGame(game), game, GameFolder(game)).used.contains("art/Serif.TTF"));
    }
};

QTEST_GUILESS_MAIN(EffectsTest)
#include "effects_test.moc"
