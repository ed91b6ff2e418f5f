// Objects with a Lua `update`, beside plain tables in the same Lua; and what a script's hooks and start cost.

#include <cmath>
#include <ctime>

#include <lua.hpp>

#include "core/model/text.hpp"
#include "core/runtime/run.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/games.hpp"
#include "tests/support/text_files.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

namespace {

constexpr int runs = 30;
constexpr int steps = 2;

/// The least processor time of several runs: a step is too short for a busy machine to leave it alone.
template <class Work>
double bestTime(int count, const Work& work) {
    double best = HUGE_VAL;
    for (int i = 0; i < count; ++i) {
        const std::clock_t start = std::clock();
        work();
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

std::unique_ptr<Run> start(const std::string& script, std::string_view transitions = "[]") {
    const Game game = test::gameOf(concat(
        R"("start": "a", "loops": [{"id": "a", "script": "a.lua", "transitions": )", transitions, "}]"));
    return std::make_unique<Run>(
        compile(game),
        RunOptions{.files = std::make_shared<test::TextFiles>(test::TextFiles::Texts{{"a.lua", script}}),
                   .limits = {.time = std::chrono::minutes(1)}});
}

void step(Run& run, int count) {
    for (int i = 0; i < count; ++i) run.step();
    if (run.halt()) throw std::runtime_error(run.halt()->message);
}

/// `spawn` is to be defined before it.
std::string scene(std::string_view update) {
    return concat("local function think(self, dt) ", update, R"( end
        for i = 1, 10000 do
          spawn{x = i % 640 + 0.5, y = i % 360 + 0.5, w = 4.0, h = 4.0, vx = i % 97 - 48.0, vy = i % 89 - 44.0,
                ax = 0.0, ay = 0.0, age = 0.0, update = think}
        end
    )");
}

/// The same scene without loopgraph: a table for each object, which the script has to move.
constexpr std::string_view plainWorld = R"(
    local objects = {}
    local function spawn(object) objects[#objects + 1] = object end
    function step(dt)
      for i = 1, #objects do
        local o = objects[i]
        o:update(dt)
        o.x = o.x + o.vx * dt
        o.y = o.y + o.vy * dt
      end
    end
)";

void compareUpdates(const std::string& what, std::string_view update) {
    const auto run = start("local spawn = world.spawn " + scene(update));
    const std::unique_ptr<lua_State, void (*)(lua_State*)> plain(luaL_newstate(), lua_close);
    if (luaL_dostring(plain.get(), concat(plainWorld, scene(update)).c_str()))
        throw std::runtime_error(lua_tostring(plain.get(), -1));
    const auto stepPlain = [&] {
        for (int i = 0; i < steps; ++i) {
            lua_getglobal(plain.get(), "step");
            lua_pushnumber(plain.get(), 1.0 / 60);
            lua_call(plain.get(), 1, 0);
        }
    };
    double ours = HUGE_VAL;
    double theirs = HUGE_VAL;
    for (int i = 0; i < runs; ++i) {
        ours = std::min(ours, bestTime(2, [&] { step(*run, steps); }) / steps);
        theirs = std::min(theirs, bestTime(2, stepPlain) / steps);
    }
    report({"A step of 10,000 objects with a Lua `update` that " + what, milliseconds(ours),
            "plain Lua 5.4 tables: " + milliseconds(theirs), figure(ours / theirs, "times"),
            "at most 3 times", ours <= 3 * theirs});
}

void measureReplay() {
    const auto run = start(R"(
        local map = world.tile_map(16)
        map:define("#", {solid = true})
        map:fill(0, 0, ("#" .. (" "):rep(98) .. "#\n"):rep(10) .. ("#"):rep(100))
        local function walk(self)
          local traits = world.traits(self)
          if traits.blocked_left then self.way = 1 elseif traits.blocked_right then self.way = -1 end
          self.vx = 40 * self.way
        end
        for i = 1, 20 do world.spawn{x = 70 * i, y = 100, w = 14, h = 14, ay = 900, way = 1, update = walk} end
        local hero = world.spawn{x = 20, y = 100, w = 14, h = 14, ay = 900, bumps = 0}
        function hero:touch() self.bumps = self.bumps + 1 end
        function update()
          hero.vx = input.held("Left") and -100 or 100
          if world.traits(hero).blocked_down then hero.vy = -300 end
        end)");
    const double seconds = bestTime(3, [&] { step(*run, 36'000); });
    report({"36,000 steps of a scripted stage: tiles, a hero and 20 walkers", milliseconds(seconds), "", "",
            "under 1 s", seconds < 1});
}

void measureStart() {
    const auto run = start("function update() signal('again') end",
                           R"([{"on": {"signal": "again"}, "do": "replace", "to": "a"}])");
    constexpr int lives = 100;
    const double seconds = bestTime(runs, [&] { step(*run, lives); }) / lives;
    const double bare = bestTime(runs,
                                 [] {
                                     for (int i = 0; i < lives; ++i) {
                                         lua_State* lua = luaL_newstate();
                                         luaL_openlibs(lua);
                                         lua_close(lua);
                                     }
                                 }) /
                        lives;
    report({"A scripted loop starts and ends", figure(seconds * 1e6, "µs"),
            "an empty Lua state: " + figure(bare * 1e6, "µs"), figure(seconds / bare, "times"),
            "at most 3 times", seconds <= 3 * bare});
}

/// The script gets its size as `n`. Ten times the size should cost about ten times as much.
void measureGrowth(const std::string& what, int size, const std::string& script) {
    const auto secondsAt = [&](int n) {
        return bestTime(3, [&] { step(*start(concat("local n = ", n, " ", script)), 0); });
    };
    const double usual = secondsAt(size);
    const double larger = secondsAt(10 * size);
    report({concat(what, ": ", 10 * size), milliseconds(larger), concat(size, ": ", milliseconds(usual)),
            figure(larger / usual, "times"), "at most 20 times", larger <= 20 * usual});
}

/// The script defines `work()`, which is timed in a hook and in stock Lua.
void compareWithStock(const std::string& what, const std::string& script, int mostTimes) {
    const auto run = start(script + " update = work");
    const std::unique_ptr<lua_State, void (*)(lua_State*)> plain(luaL_newstate(), lua_close);
    luaL_openlibs(plain.get());
    if (luaL_dostring(plain.get(), script.c_str())) throw std::runtime_error(lua_tostring(plain.get(), -1));
    const double ours = bestTime(runs, [&] { step(*run, 1); });
    const double theirs = bestTime(runs, [&] {
        lua_getglobal(plain.get(), "work");
        lua_call(plain.get(), 0, 0);
    });
    report({what, milliseconds(ours), "plain Lua 5.4: " + milliseconds(theirs),
            figure(ours / theirs, "times"), concat("at most ", mostTimes, " times"),
            ours <= mostTimes * theirs});
}

}  // namespace

int main() {
    constexpr std::string_view bounce = R"(
        if self.x < 0 or self.x > 640 then self.vx = -self.vx end
        if self.y < 0 or self.y > 360 then self.vy = -self.vy end)";
    compareUpdates("bounces it", bounce);
    compareUpdates("also pulls it down and ages it",
                   concat(bounce, " self.vy = self.vy + dt self.age = self.age + dt"));
    measureReplay();
    measureStart();
    compareWithStock("Making and dropping 100,000 instances of a class", R"(
        local class = {} class.__index = class
        function work() for i = 1, 100000 do setmetatable({x = i}, class) end end)",
                     3);
    compareWithStock("10,000 times `pairs`, in order, over ten names", R"(
        local t = {} for i = 1, 10 do t["k" .. i] = i end
        function work() for _ = 1, 10000 do for _ in pairs(t) do end end end)",
                     8);
    measureGrowth("Draining a table with `pairs` and `break`, keys", 20'000, R"(
        local t = {} for i = 1, n do t["k" .. i] = 1 end
        for _ = 1, n do for key in pairs(t) do t[key] = nil break end end)");
    measureGrowth("Kept tables that each refer to one large level", 10'000, R"(
        local level = {} for i = 1, n do level[i] = {x = i} end
        keep("level", level) keep("foes", {})
        for i = 1, n do kept.foes[i] = {level = kept.level} kept.foes[i].map = kept.level end)");
    measureGrowth("Keeping a dialogue whose answers share the next node, nodes", 2'800, R"(
        local node = {} for i = 1, n do node = {text = "q" .. i, yes = node, no = node} end
        keep("talk", node))");
}
