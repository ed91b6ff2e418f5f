#include "core/runtime/loop_resources.hpp"
#include "core/world/store.hpp"
#include "tests/script/scripted.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class BindingsTest : public QObject {
    Q_OBJECT

private slots:
    void theLoopsServicesConvertBothWays();
    void aMistakeIsNamed();
    void eventsAndInputArrive();
    void aFileMayBeSavedOddly();
    void keptDataIsSharedInPlace();
    void theStoreGivesBackWhatWasPut();
    void objectsKeepTheUsersFieldsApart();
    void drawingReachesTheList();
    void soundsAndLayersReachTheStage();
    void aDebuggerReadsAScriptsMemory();
};

void BindingsTest::theLoopsServicesConvertBothWays() {
    for (const auto& [script, output] : Cases{
             {"vars.coins = 2.0 log(vars.coins) vars.coins = 1000 vars.name = 'é' log(vars.coins, "
              "vars.name)",
              "2\n99 é"},
             {"log(params.level, params.list[1], params.list[2], params.list[3].x, params.none)",
              "2 0.5 true y nil"},
             {"log(loop_id())", "a"},
             {"log(world.spawn{color = '#f80'}.color, world.spawn{color = '#F808'}.color)",
              "#ff8800 #ff880088"},
             {"setmetatable(_G, {__index = error}) print()", ""},
             {"local t t = every(0, function() log('once') t:cancel() t:cancel() end)", "once"},
             {"#!/usr/bin/lua\nlog(1)", "1"},
         })
        QCOMPARE(Scripted(script).step(3).output(), output);
}

void BindingsTest::aMistakeIsNamed() {
    for (const auto& [script, words] : Cases{
             {"vars.coins = 2.5", "`coins` must be a whole number, not `2.5`"},
             {"vars.coins = '2'", "holds a number, but gets a text"},
             {"vars.coins = nil", "not nil"},
             {"vars.name = '\\255'", "not UTF-8"},
             {"vars.lives = 1", "not `scripted`"},
             {"log(vars.gold)", "No variable `gold`"},
             {"input.held('fly')", "neither an action nor a key"},
             {"after(-1, log)", "0 or more"},
             {"after(1, log).cancel()", "call it with a colon"},
             {"require 'no.such'", "`no/such.lua` is not in the game's folder"},
             {"require 'a'", "requires itself"},
             {"world.spawn{x = 0/0}", "`x` must be a finite number"},
             {"world.spawn(setmetatable({}, {__index = {w = -1}}))", "`w` must be 0 or more"},
             {"world.spawn({}, setmetatable({}, {__index = {layer = 1}}))", "inherits through `__index`"},
             {"world.spawn{}.w = -1", "`w` must be 0 or more"},
             {"world.spawn{color = 'red'}", "must be a colour"},
             {"world.spawn{color = '#red'}", "not the text `#red`"},
             {"world.spawn{image = 'none.png'}", "`none.png`"},
             {"world.spawn{touch = 1}", "`touch` must be a function"},
             {"world.spawn({}, {flipx = true})", "Did you mean `flip_x`?"},
             {"world.traits(world.spawn{}).blocked_up = true", "can only be read"},
             {"world.traits({})", "must be an object"},
             {"world.backgroud = '#000000'", "Did you mean `background`?"},
             {"world.camera.zoom = 0", "from 0.001 to 1000"},
             {"world.tile_map(8):set(0, 0, 'ab')", "one ASCII character"},
             {"gfx.rect(0, 0, 1, 1)", "Only `draw` can draw"},
             {"function draw() gfx.text('', 0, 0, {align = 'middle'}) end", "`align` must be"},
             {"sound.play('hero.png')", "`hero.png`"},
             {"keep('f', {log})", "but no function"},
             {"keep('o', world.spawn{})", "but no object"},
             {"keep('m', setmetatable({}, {}))", "metatable"},
             {"keep('k', {[{}] = 1})", "`key` must be"},
             {"kept.none = 1", "No loop keeps `none`"},
             {"store.put('f', {log})", "but no function"},
             {"local t = {} t.t = t store.put('t', t)", "holds itself"},
         }) {
        const std::string error = Scripted(script).step().error();
        VERIFY_CONTAINS(error, words);
        VERIFY_CONTAINS(error, "loop a: a.lua:1: ");
    }
}

void BindingsTest::eventsAndInputArrive() {
    Scripted game(R"(function event(e) log(e.type, e.key or e.text or e.x + e.y, input.mouse()) end
                     function update() if input.released("jump") then log(("%.2f"):format(input.held_for("jump"))) end end)");
    for (const Input& input : {Input::mouse(1, 2), Input::command("go"), Input::press(*keyNamed("Space"))})
        game.run.queue(input);
    game.step(30).run.queue(Input::release(*keyNamed("Space")));
    QCOMPARE(game.step().output(),
             "mouse 3.0 1.0 2.0\ncommand go 1.0 2.0\npress Space 1.0 2.0\nrelease Space 1.0 2.0\n1.20");
}

void BindingsTest::aFileMayBeSavedOddly() {
    using namespace std::string_literals;
    Scripted game({{"a.lua",
                    "\uFEFFlog(require 'lib.wide', require 'lib/wide' == require 'lib/wide.lua', "
                    "#[[a\r\nb]])\r\nerror 'x'"},
                   {"lib/wide.lua", "\xFF\xFEr\0e\0t\0u\0r\0n\0{\0}\0"s}});
    QCOMPARE(game.log.at(0), "table: #1 true 3");
    QCOMPARE(game.run.halt()->where.line, 3);
}

void BindingsTest::keptDataIsSharedInPlace() {
    Scripted game({{"a.lua", R"(local hero = {bag = {"b", "c"}, spot = {x = 1}}
                                keep("hero", hero) keep("score", 1) keep("hidden", 1)
                                function resume()
                                  log(table.concat(hero.bag), hero.home == hero.spot, hero.home.x, kept.score, kept.hidden, kept.own)
                                end)"},
                   {"b.lua", R"(local hero, home = kept.hero, {x = 5}
                                table.insert(hero.bag, 1, "z") table.insert(hero.bag, "a") table.sort(hero.bag) table.remove(hero.bag)
                                hero.home = home hero.spot = home home.x = 7
                                kept.score = kept.score + 1
                                keep("own", 1) keep("hidden", 2)
                                for key, value in pairs(hero) do log(key, type(value), #value, next(value)) end
                                signal("back"))"}});
    QCOMPARE(game.tap("P").step().output(),
             "bag table 3 1 a\nhome table 0 x 7\nspot table 0 x 7\nabc true 7 2 1 nil");
}

void BindingsTest::theStoreGivesBackWhatWasPut() {
    const auto store = std::make_shared<ScratchStore>();
    QCOMPARE(
        Scripted(
            R"(store.put("k", {1, 1.0, 0.1, -1/0, math.mininteger, "a\0};", false, keep("t", {x = {}}), [2.5] = true})
                         store.put("gone", 1) store.put("gone", nil))",
            {.store = store})
            .error(),
        "");
    QCOMPARE(Scripted(R"(local t = store.get("k")
                         log(t[1], t[2], t[3] == 0.1, t[4], t[5], #t[6], t[7], next(t[8].x), t[2.5], store.get("gone")))",
                      {.store = store})
                 .output(),
             "1 1.0 true -inf -9223372036854775808 4 false nil true nil");
    const std::string whole = *store->get("k");
    for (std::size_t size = 0; size < whole.size(); ++size) {
        store->put("k", whole.substr(0, size));
        VERIFY_CONTAINS(Scripted("store.get('k')", {.store = store}).error(),
                        "was not put there by a script");
    }
}

void BindingsTest::objectsKeepTheUsersFieldsApart() {
    for (
        const auto& [script, output] : Cases{
            {R"(local o = world.spawn({layer = "mine", frame = {}, [1] = 2, visible = 0}, {layer = 3})
                 log(o.layer, o[1], o.visible, o.ghost, world.traits(o).layer, world.traits(o).visible))",
             "mine 2 0 nil 3 true"},
            {"for key in pairs(world.spawn{mine = 1, tag = 't'}) do log(key) end",
             "ax\nay\ncolor\nh\nmine\nsolid\ntag\nvx\nvy\nw\nx\ny"},
            {R"(local o = world.spawn{x = 4, tag = "t", mine = 1} local traits = world.traits(o)
                 o:remove() o:remove() o.y = 2 traits.animation = {count = 2}
                 log(o.x, o.y, o.tag, o.mine, traits.removed, world.count(), world.traits(world.spawn{}).removed))",
             "4.0 2 t 1 true 0 false"},
            {R"(local o = world.spawn{x = 1, vx = 25, update = type, image = "hero.png"}
                 o.color, o.w, o.y = "#102030", 2, 3
                 function after_physics() log(o.x, o.y, o.w, o.h, o.color) o.vx = 0 world.teleport(o, 7, o.y + 1) log(o.x) after_physics = nil end)",
             "2.0 3.0 2.0 16.0 #102030\n7.0"},
            {R"(world.spawn{x = 9, w = 1, h = 9, solid = true}
                 local o = world.spawn{w = 9, h = 9}
                 function o:update() self.vx = 60 end
                 function o:touch() log(self.vx) end)",
             "0.0\n0.0\n0.0"},
            {"pcall(world.spawn, {x = 1, y = {}}) log(world.count())", "0"},
            {R"(local o = world.spawn{}
                 function o:update() log("once") self.update, self.after_physics = nil, function() log(self.update) o:remove() end end)",
             "once\nnil"},
            {R"(world.spawn{w = 9, h = 9, damage = 3, touch = function(self) self:remove() end}
                 world.spawn{w = 9, h = 9, touch = function(_, other) log(other.damage) end})",
             "3"},
            {R"(local a, b = world.spawn{w = 9, h = 9, solid = true}, world.spawn{x = 5, w = 9, h = 9, tag = "b"}
                 log(#world.objects(), world.objects("b")[1] == b, #world.objects_at(6, 1), #world.objects_in(0, 0, 4, 4, "b"))
                 log(world.solid_in(1, 1, 1, 1), world.solid_in(1, 1, 1, 1, a)))",
             "2 true 2 0\ntrue false"},
            {R"(local floor, o = world.spawn{y = 10, w = 9, h = 9, solid = true}, world.spawn{w = 9, h = 9, vy = 999, ay = 999}
                 after(0.08, function() log(world.traits(o).ground == floor, world.traits(o).blocked_down) end))",
             "true true"},
            {R"(local map = world.tile_map(8, 4) map.x = 100 map:fill(-1, 0, "ab\n b") map:set(0, 0, " ")
                 log(map:get(-1, 0), #map:find("b"), map:find("b")[1].row, map:corner(1, 1)) map:clear() log(#map:find("a")))",
             "a 1 1 108.0 4.0\n0"},
            {"world.camera.x, world.camera.zoom = 10, 2 log(world.to_screen(11, 1)) "
             "log(world.to_world(2, 2))",
             "2.0 2.0\n11.0 1.0"},
        })
        QCOMPARE(Scripted(script).step(3).output(), output);
}

void BindingsTest::drawingReachesTheList() {
    Scripted game(R"(function draw()
        gfx.rect(1, 2, 3, 4, "#10203040", 0.5) gfx.ellipse(1, 2, 3, 4) gfx.circle(5, 6, 7, "#ff0000") gfx.line(0, 1, 2, 3, nil, 4)
        gfx.image("hero.png", 1, 2, {frame_w = 16, frame = 2, flip_x = true, h = 32})
        gfx.text(1.5, 1, 2, "#ff0000") gfx.text("é", 1, 2, {size = 9, align = "right", width = 50, bold = true})
    end)");
    QCOMPARE(game.step().error(), "");
    const Color red{255, 0, 0};
    DrawList expected;
    expected.rect({1, 2, 3, 4}, {16, 32, 48, 64}, 0.5);
    expected.ellipse({1, 2, 3, 4}, white);
    expected.circle({5, 6}, 7, red);
    expected.line({0, 1}, {2, 3}, white, 4);
    expected.image({.image = {1, 64, 16}, .frameWidth = 16, .frame = 2, .flipX = true}, {1, 2, 16, 32});
    expected.text("1.5", 1, 2, {.color = red});
    expected.text("é", 1, 2, {.size = 9, .align = TextStyle::Align::Right, .width = 50, .bold = true});
    QVERIFY(game.screen == expected);
}

void BindingsTest::soundsAndLayersReachTheStage() {
    const Scripted game(R"(sound.music("theme.wav") sound.music() sound.stop(sound.play("jump.wav"))
                           sound.set_volume(sound.play("jump.wav", {pitch = 2, pan = -1, repeats = true}), 0.5)
                           world.layer(-1, {parallax_x = 0.5}))");
    QCOMPARE(game.error(), "");
    const LoopResources& stage = *game.run.resources(0);
    QCOMPARE(game.run.voices().size(), 1U);
    QVERIFY(game.run.voices()[0].style == (SoundStyle{0.5, 2, -1, true}));
    QVERIFY(stage.world.layers.at(-1).parallax == (Point{0.5, 1}));
}

void BindingsTest::aDebuggerReadsAScriptsMemory() {
    Scripted game(R"(local hero = {name = "Ada", [2] = 0.5} hero.self = hero
                     keep("gold", 3)
                     function update() hoard = hoard or ("x"):rep(1e6):gmatch("x") error(hero) end)");
    const ScriptBody& body = *game.run.script(0);
    const auto outline = [&] {
        std::string text;
        body.inspect([&](int depth, std::string_view name, std::string_view value) {
            text += concat(std::string(depth, ' '), name, " = ", value, "\n");
        });
        return text;
    };
    QCOMPARE(outline(),
             "update = function #1\n hero = table #2\n  [2] = 0.5\n  name = \"Ada\"\n  self = table "
             "#2\nkept.gold = 3\n");
    QVERIFY(body.memory() > 1000 && body.memory() < 100'000);
    QVERIFY(!game.step().run.isRunning());
    QVERIFY(body.memory() > 1'000'000);
    VERIFY_CONTAINS(outline(), "hoard = function #1");
}

QTEST_GUILESS_MAIN(BindingsTest)
#include "bindings_test.moc"
