// A run repeats, an untrusted game is safe to run, and an error is reported with its place.

#include <future>

#include <lua.hpp>

#include "core/disk/disk.hpp"
#include "tests/script/scripted.hpp"
#include "tests/support/heap.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::chrono_literals;

class SandboxTest : public QObject {
    Q_OBJECT

private slots:
    void theLibraryAnswersAsStockLuaDoes();
    void nothingDependsOnAddressesOrTheCollector();
    void neitherDrawingNorThreadsChangeARun();
    void theHashCoversAScriptsMemory();
    void drawChangesNothing();
    void whatIsUnsafeIsNotThere();
    void anErrorHasItsPlaceAndCalls();
    void nothingOutlastsTheTimeLimit();
    void theLimitIsForEachHook();
    void nothingOutgrowsTheMemoryCap();
    void tenThousandRoundsKeepMemoryFlat();
    void aLongLifeKeepsMemoryFlat();
};

namespace {

/// For scripts that must end by themselves, on however busy a machine.
RunOptions slowLimits(std::size_t mebibytes = 512) {
    return {.limits = {.time = 120s, .memory = mebibytes << 20U}};
}

const std::string busyScript = R"(
    local keys, order = {}, {}
    for i = 1, 20 do keys[i % 2 == 0 and {} or function() return i end] = i; keys["k" .. math.random(1000)] = 0 end
    local hero = keep("hero", {path = {}})
    function update()
      for key, value in pairs(keys) do order[math.random(50)] = tostring(key) .. value end
      hero.path[math.random(9)] = {x = math.random()}
      for _, spot in pairs(hero.path) do keys[spot] = #hero.path end
      world.spawn{vx = math.random(9), born = clock(), update = function(self) if self.x > 1 then self:remove() end end}
    end
    function draw()
      for key in next, keys do gfx.text(key, math.random(99), 0) end
      for _, spot in pairs(hero.path) do gfx.text({}, spot.x, 0) end
    end)";

}  // namespace

void SandboxTest::theLibraryAnswersAsStockLuaDoes() {
    const std::string tour = readBytes(sourcePath("tests/script/library_tour.lua"));
    const std::unique_ptr<lua_State, void (*)(lua_State*)> stock(luaL_newstate(), lua_close);
    luaL_openlibs(stock.get());
    const auto runTour = [](lua_State* lua) { return lua_call(lua, 0, 1), 1; };
    lua_pushcfunction(stock.get(), runTour);
    luaL_loadstring(stock.get(), tour.c_str());
    QVERIFY2(lua_pcall(stock.get(), 1, 1, 0) == LUA_OK, lua_tostring(stock.get(), -1));
    const Scripted ours({{"a.lua", "log(require 'tour')"}, {"tour.lua", tour}}, slowLimits());
    QCOMPARE(ours.error(), "");
    std::string_view expected = lua_tostring(stock.get(), -1);
    std::string_view found = ours.log.at(0);
    while (!expected.empty()) QCOMPARE(std::string(takeLine(found)), std::string(takeLine(expected)));
    QCOMPARE(std::string(found), "");
}

void SandboxTest::nothingDependsOnAddressesOrTheCollector() {
    for (const auto& [script, output] : Cases{
             {R"(local old, young, t, seen = {}, coroutine.create(print), {}, {}
                 for i, key in ipairs{young, "b", true, 2^53, old, "B", 1.5, math.maxinteger, -3, "é", false, "ab", 2^63} do t[key] = i end
                 for _, i in pairs(t) do seen[#seen + 1] = i end
                 for _, i in next, t do seen[#seen + 1] = i end
                 log(table.concat(seen, " ")))",
              "9 7 4 8 13 6 12 2 10 11 3 5 1 9 7 4 8 13 6 12 2 10 11 3 5 1"},
             {"local t = {1, 2, 3, a = 4, b = 5} for k in pairs(t) do log(k) t[k], t[2], t.b = nil end "
              "log(next(t))",
              "1\n3\na\nnil"},
             {"local walk = pairs{a = 0} for k in walk, {x = 1, y = 2} do log(k) end", "x\ny"},
             {"local f, t = pairs{a = 1, b = 2} f(t) t.c = 3 for k in f, t do log(k) end", "a\nb\nc"},
             {"local f, t = pairs{7, 8, 9} log(f(t, 2)) log(f(t)) log((pcall(f)))", "3 9\n1 7\nfalse"},
             {"local t = {7, 8} for _, v in pairs(t) do log(v) keep('t', t) end log(getmetatable(t))",
              "7\n8\nnil"},
             {"local t = {1, a = 2, [true] = 3} for _, v in pairs(t) do log(v) keep('t', t) end", "1\n2\n3"},
             {"local t = {a = 1, b = 1} for x in next, t do for y in next, t do log(x .. y) end end",
              "aa\nab\nba\nbb"},
             {"local t = {a = 1, c = 1, d = 1} next(t, 'a') t.b = 2 log(next(t, (next(t))))", "b 2"},
             {R"(local t = {} for i = 1, 100 do t[i] = i end
                 table.sort(t, function(a, b) return a % 3 < b % 3 end) log(t[1], t[2], t[33], t[34], t[100]))",
              "3 6 99 1 98"},
             {"local t = {} for i = 1, 99 do t[i] = i end table.sort(t, function() return math.random() "
              "< 0.5 end) log(#t)",
              "99"},
             {"local t = {} log(t, print, t, ('%s %5s'):format({}, coroutine.running()), world.spawn{})",
              "table: #3 function: #4 table: #3 table: #1 thread: #2 object: #5"},
             {R"(local meta = {} local t = setmetatable({{}}, meta) meta.__mode = "v" meta.__gc = error
                 for _ = 1, 2e5 do local _ = {} end log(#t, meta.__mode))",
              "1 v"},
             {"math.randomseed(5) local a = math.random(0) math.randomseed(5.0) math.randomseed() log(a "
              "== math.random(0))",
              "true"},
             {"local n = {} for _ = 1, 999 do n[math.random(-1, 1)] = 1 end for k in pairs(n) do log(k) "
              "end",
              "-1\n0\n1"},
         })
        QCOMPARE(Scripted(script, slowLimits()).output(), output);
}

void SandboxTest::neitherDrawingNorThreadsChangeARun() {
    const auto hashAfter = [](std::uint64_t seed, bool draws) {
        RunOptions options = slowLimits();
        options.seed = seed;
        Scripted game(busyScript, std::move(options));
        for (int i = 0; i < 100; ++i) {
            std::async([&] { draws ? (void)game.step().run.hash() : game.run.step(); }).get();
        }
        return game.error() + concat(game.run.hash());
    };
    auto drawn = std::async(std::launch::async, hashAfter, 1, true);
    auto other = std::async(std::launch::async, hashAfter, 2, false);
    const std::string plain = hashAfter(1, false);
    QVERIFY2(isDigit(plain[0]), plain.c_str());
    QCOMPARE(drawn.get(), plain);
    QVERIFY(other.get() != plain);
}

void SandboxTest::theHashCoversAScriptsMemory() {
    for (const char* script : {"n = %", "local n = % function update() return n end", "world.spawn{n = %}",
                               "keep('n', {%})", "local n = % after(1, function() return n end)"}) {
        const auto hashWith = [&](const char* number) {
            return Scripted(QString(script).replace('%', number).toStdString()).run.hash();
        };
        QCOMPARE(hashWith("1"), hashWith("1"));
        QVERIFY2(hashWith("1") != hashWith("2"), script);
    }
}

void SandboxTest::drawChangesNothing() {
    for (const char* action : {"signal('x')",
                               "vars.coins = 1",
                               "kept.t.x = 1",
                               "kept.t = 1",
                               "rawset(kept.t, 1, 1)",
                               "table.insert(kept.t, 1)",
                               "keep('u', 1)",
                               "store.put('k', 1)",
                               "world.spawn{}",
                               "o.x = 1",
                               "o.mine = 1",
                               "o:remove()",
                               "world.traits(o).layer = 1",
                               "world.teleport(o, 1, 1)",
                               "world.background = '#000000'",
                               "world.camera.x = 1",
                               "world.camera:jump()",
                               "world.layer(1, {})",
                               "world.tile_map(8)",
                               "map:set(0, 0, '#')",
                               "map:fill(0, 0, '#')",
                               "map:clear()",
                               "map:define('#', {})",
                               "map.x = 1",
                               "after(1, log)",
                               "timer:cancel()",
                               "say('x')",
                               "sound.play('jump.wav')",
                               "sound.music()",
                               "require 'a'"}) {
        const std::string start =
            "keep('t', {}) local o, map, timer = world.spawn{}, world.tile_map(8), after(9, log)\n";
        VERIFY_CONTAINS(Scripted(concat(start, "function draw() ", action, " end")).step().error(),
                        "a.lua:2: `draw` cannot");
        if (action != std::string_view("require 'a'"))
            QCOMPARE(Scripted(concat(start, "function update() ", action, " end")).step().error(), "");
    }
}

void SandboxTest::whatIsUnsafeIsNotThere() {
    QCOMPARE(Scripted("log(io, os, debug, package, dofile, loadfile, string.dump, ('').dump)").output(),
             "nil nil nil nil nil nil nil nil");
    for (const auto& [script, words] : Cases{
             {"assert(load('\\27Lua', 'x', 'b'))", "binary chunk"},
             {"\x1BLua", "binary chunk"},
             {"collectgarbage('count')", "it differs from run to run"},
             {"setmetatable({}, {__gc = false})", "`__gc` is refused"},
             {"string.format('%%%-9p', {})", "`%p` is refused"},
             {"getmetatable(world.spawn{}).__index(1)", "a nil value"},
             {"setmetatable(keep('t', {}), nil)", "protected metatable"},
             {"world.spawn{}.remove(world)", "call it with a colon"},
             {"world.tile_map(8).get(world.camera, 0, 0)", "call it with a colon"},
             {"pairs(world)(1, 'no')", "has no field `no`"},
             {"pairs(keep('t', {}))({})", "kept table expected"},
         })
        VERIFY_CONTAINS(Scripted(script).error(), words);
}

void SandboxTest::anErrorHasItsPlaceAndCalls() {
    const std::string deep = std::string(70, 'd') + "/lib.lua";
    Scripted game(
        {{"a.lua", concat("local lib = require '", deep, "'\nfunction update()\n  lib.fail()\nend")},
         {deep, "return {fail = function()\n  error('No way')\nend}"}});
    QCOMPARE(game.step().error(), concat("loop a: ", deep, ":2: No way. The calls, innermost first: ", deep,
                                         ":2 in `fail`, a.lua:3. The stack: a."));
    QCOMPARE(game.run.halt()->code, "script-error");
    QCOMPARE(game.run.halt()->where.file, deep);
    QCOMPARE(game.run.halt()->where.line, 2);
    QCOMPARE(Scripted("error('No way')").error(), "loop a: a.lua:1: No way. The stack: a.");

    for (const auto& [script, words] : Cases{
             {"\nx = = 1", "unexpected symbol"},
             {"\nx = \u201Chi\u201D", "look for a curly quote"},
             {"\nlocal\u00A0x", "a no-break space."},
             {"\nx = \x01", "near '<\\1>'. The stack"},
             {"\n\xFF", "not UTF-8"},
             {"\nerror{}", "raised a table"},
             {"\nerror('bare', 0)", "bare."},
             {"\nlocal function f() return 1 + f() end f()", "stack overflow"},
             {"\nlocal t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) log(t.x)",
              "stack overflow"},
             {"\nlocal function f() ('x'):gsub('.', f) end f()", "stack overflow"},
             {"\nlocal function f() coroutine.wrap(f)() end f()", "stack overflow"},
             {"local c for _ = 1, 1e4 do local inner = c c = coroutine.create(function()\n"
              "local _ <close> = setmetatable({}, {__close = function() assert(coroutine.close(inner)) "
              "end}) "
              "coroutine.yield() end) coroutine.resume(c) end assert(coroutine.close(c))",
              "closing inside each other"},
             {"\ncoroutine.yield()", "A hook cannot yield"},
             {"\nworld.spawn{update = function(self) self.x = nil end}",
              "`x` must be a finite number, not nil"},
             {"\nafter(0, function() error 'late' end)", "late."},
         }) {
        Scripted failing(script, slowLimits());
        VERIFY_CONTAINS(failing.step().error(), words);
        QCOMPARE(concat(failing.run.halt()->where.file, ":", failing.run.halt()->where.line), "a.lua:2");
    }
    VERIFY_CONTAINS(Scripted(TextFiles::Texts{}).error(), "`a.lua` is not in the game's folder");
    VERIFY_CONTAINS(Scripted("update = 1").step().error(), "a.lua: The global `update` is a hook");
}

void SandboxTest::nothingOutlastsTheTimeLimit() {
    const std::string start = R"(local function spin() while true do end end
        local function closing() return setmetatable({}, {__close = spin}) end
        local endless = setmetatable({}, {__len = function() return math.maxinteger - 1 end}) )";
    for (const char* script : {
             "spin()",
             "::again:: goto again",
             "local function f() return f() end f()",
             "function draw() spin() end",
             "after(0, spin)",
             "while true do pcall(spin) end",
             "while true do xpcall(spin, spin) end",
             "while true do xpcall(error, spin) end",
             "while true do coroutine.resume(coroutine.create(spin)) end",
             "while true do pcall(coroutine.wrap(function() while true do pcall(spin) end end)) end",
             "coroutine.wrap(function() local _ <close> = closing() spin() end)()",
             "local c = coroutine.create(function() local _ <close> = closing() coroutine.yield() end) "
             "coroutine.resume(c) coroutine.close(c)",
             "local _ <close> = closing() pcall(function() local _ <close> = closing() spin() end)",
             "('a'):rep(99):find(('a*'):rep(20) .. 'b')",
             "('a'):rep(1e6):gsub('.-b', '')",
             "for _ in ('('):rep(1e7):gmatch('%b()') do end",
             "('a'):rep(1e6):match('[' .. ('b'):rep(1e6) .. 'a]*c')",
             "('a'):rep(1e6):gsub('()x?(x?)', ('%2'):rep(1e6))",
             "while true do (''):rep(math.maxinteger) end",
             "local a = ('a'):rep(1e7) while true do a:find(a:sub(5e6) .. 'b', 1, true) end",
             "table.move({}, 1, 1e18, 2)",
             "table.insert(endless, 1, 1)",
             "table.remove(endless, 1)",
             "table.concat(setmetatable({}, {__index = rawlen}), '', 1, 1e18)",
             "load('return a' .. (' or a'):rep(2e6))",
             "for _ = 1, 1e4 do world.spawn{update = function() for _ = 1, 1e6 do end end} end",
         }) {
        Scripted game(concat(start, "do end ", script), {.limits = {.time = 40ms}});
        QVERIFY2(game.step().error().find("a.lua:") != std::string::npos, script);
        VERIFY_CONTAINS(concat(script, game.error()), "has not returned within 0.04 s");
    }
}

void SandboxTest::theLimitIsForEachHook() {
    Scripted game("function update() for _ = 1, 1e4 do end end", {.limits = {.time = 1s}});
    for (const QDeadlineTimer end(1500); !end.hasExpired();) QCOMPARE(game.step().error(), "");
}

void SandboxTest::nothingOutgrowsTheMemoryCap() {
    for (const char* script : {
             "local t = {} while true do t[#t + 1] = {} end",
             "local s = 'x' while true do s = s .. s end",
             "local _ = ('x'):rep(1e9)",
             "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1e5) end) end",
             "while true do coroutine.resume(coroutine.create(string.rep), 'x', 1e9) end",
             "while true do pcall(coroutine.wrap(string.rep), 'x', 1e9) end",
             "local t, s = keep('t', {}), ('x'):rep(1e4) while true do t[#t + 1] = s end",
             "local t = keep('t', {}) while true do t.next = {} t = t.next end",
             "local s = ('x'):rep(1e4) while true do world.spawn{tag = s} end",
             "local map = world.tile_map(8) for i = 1, 1e6 do map:set(i * 99, 0, '#') end",
             "while true do after(1, log) end",
             "for i = 1, 1e9 do signal('s' .. i) end",
             "local s = ('x'):rep(1e4) for i = 1, 1e9 do vars.name = s .. i end",
         })
        VERIFY_CONTAINS(Scripted(script, slowLimits(8)).error(),
                        "a.lua:1: The game's scripts need more memory than the cap of 8 MiB");
    QCOMPARE(Scripted("for _ = 1, 1e3 do local _ = ('x'):rep(1e5) end", slowLimits(8)).error(), "");

    const std::string large = "large = {} for i = 1, 5 do large[i] = ('x'):rep(1e6) end";
    Scripted two({{"a.lua", large}, {"b.lua", large}}, slowLimits(8));
    QCOMPARE(two.error(), "");
    VERIFY_CONTAINS(two.tap("P").error(), "b.lua:1: The game's scripts need more memory");
}

void SandboxTest::tenThousandRoundsKeepMemoryFlat() {
    Scripted game({{"a.lua", "keep('hero', {rounds = 0})"}, {"b.lua", R"(
        keep("mine", {{}, "text"})
        kept.hero.last = {round = kept.hero.rounds}
        kept.hero.rounds = kept.hero.rounds + 1
        vars.name = "round " .. kept.hero.rounds
        world.tile_map(8):fill(0, 0, "###")
        world.spawn{image = "hero.png", tag = ("t"):rep(99), update = function() signal("back") end}
        every(1, log)
        sound.music("theme.wav")
        store.put("hero", kept.hero))"}},
                  slowLimits(1));
    const auto heapAfter = [&](int rounds) {
        for (int i = 0; i < rounds; ++i) game.tap("P").step();
        return heapBytes();
    };
    const std::size_t warm = heapAfter(2000);
    const std::size_t after = heapAfter(8000);
    QCOMPARE(game.error(), "");
    QCOMPARE(toText(*game.run.variables().get("name")), "round 10000");
    QVERIFY2(after < warm + 100'000, concat(warm, " bytes have become ", after).c_str());
}

void SandboxTest::aLongLifeKeepsMemoryFlat() {
    Scripted game(R"(keep("t", {})
        function update()
          local shot = world.spawn{tag = "shot", mine = {}}
          world.traits(shot).layer = 1
          after(0.1, function() shot:remove() end)
          every(1, log):cancel()
          kept.t.spot = {x = 1}
        end)",
                  slowLimits(1));
    QCOMPARE(game.step(30'000).error(), "");
}

QTEST_GUILESS_MAIN(SandboxTest)
#include "sandbox_test.moc"
