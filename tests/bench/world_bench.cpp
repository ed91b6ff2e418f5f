// 10,000 moving objects, beside LuaJIT; and the step of a small level, which rewinding repeats.

#include <stdexcept>

#include <QProcess>

#include "core/world/simulation.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/swarm.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/text_files.hpp"

using namespace loopgraph;
using bench::figure;

namespace {

double secondsAStep(const test::Puppet::Hook& init, int steps, int runs) {
    Run run(test::programOf(test::gameOf(R"("start": "a", "loops": [{"id": "a", "body": "puppet"}])")),
            test::Puppet::with({.init = init}));
    const auto work = [&] {
        for (int step = 0; step < steps; ++step) run.step();
    };
    return bench::bestSeconds(runs, work) / steps;
}

void spawnSwarm(Services& loop) {
    for (int i = 1; i <= 10'000; ++i) {
        Object& object = loop.world().spawn({100.0 + i * 37 % 1080, 100.0 + i * 53 % 520, 8, 8});
        object.vx = i % 5 - 2;
        object.vy = i % 3 - 1;
    }
}

void buildLevel(Services& loop) {
    struct Pacing final : Behaviour {
        void update(Object& self, double /*dt*/) override {
            if (self.vx == 0) self.vx = self.blocked.right ? -40 : 40;
        }
    };
    World& world = loop.world();
    TileMap& map = world.addTileMap(16, 16);
    map.define('#', {.solid = true});
    for (int row = 20; row < 23; ++row) map.setRow({0, row}, std::string(401, '#'));
    for (int column = 0; column <= 400; column += 20) map.set({column, 19}, '#');
    for (int i = 0; i < 20; ++i) {
        Object& walker = world.spawn({50.0 + 320 * i, 0, 14, 14});
        walker.ay = 900;
        world.setBehaviour(walker, std::make_shared<Pacing>(), {.update = true, .touch = i == 0});
        world.spawn({80.0 + 320 * i, 250, 8, 8});
    }
}

double secondsOfSparks(std::uint32_t mask) {
    const auto init = [&](Services& loop) {
        spawnSwarm(loop);
        World& world = loop.world();
        for (const ObjectId id : world.objects()) world.find(id)->collision.mask = mask;
        TileMap& map = world.addTileMap(16, 16);
        map.define('#', {.solid = true});
        for (const int row : {0, 22, 44}) map.setRow({0, row}, std::string(80, '#'));
        for (int i = 0; i < 200; ++i)
            world.setBehaviour(world.spawn({i * 6.0, i % 10 * 71.0, 16, 16}), std::make_shared<Behaviour>(),
                               {.touch = true});
    };
    return secondsAStep(init, 5, 20);
}

double secondsOfListing(bool hasEffects) {
    Simulation world(1280, 720);
    for (int i = 1; i <= 10'000; ++i) {
        Object& object = world.spawn({100.0 + i * 37 % 1080, 100.0 + i * 53 % 520, 8, 8});
        if (!hasEffects) continue;
        object.opacity = 0.5;
        object.blend = Blend::Add;
        object.pivot = {};
    }
    DrawList screen;
    return bench::bestSeconds(100, [&] {
        screen.clear();
        world.draw(screen, 0.5);
    });
}

void measureEffects() {
    const double sparks = secondsOfSparks(0);
    const double usual = secondsOfSparks(CollisionFilter::all);
    bench::report({"A step of 10,000 sparks that meet nothing, among walls and 200 foes",
                   figure(sparks * 1e6, "µs"), "with the default mask: " + figure(usual * 1e6, "µs"),
                   figure(usual / sparks, "times as fast"), "3 times as fast", usual / sparks >= 3});
    const double plain = secondsOfListing(false);
    const double rich = secondsOfListing(true);
    bench::report({"Listing 10,000 plain objects for drawing", figure(plain * 1e6, "µs"),
                   "each with opacity, blending and a pivot: " + figure(rich * 1e6, "µs"),
                   figure(rich / plain, "times as fast"), "under 1 ms", plain < 1e-3});
}

void measureSteps() {
    QProcess luaJit;
    luaJit.setWorkingDirectory(bench::swarmPath("love"));
    luaJit.start("luajit", {"time_steps.lua"});
    const double peer = bench::outputOf(luaJit).toDouble();
    const double ours = secondsAStep(spawnSwarm, 20, 100);
    bench::report({"A step of 10,000 moving objects", figure(ours * 1e6, "µs"),
                   "LuaJIT: " + figure(peer * 1e6, "µs"), figure(peer / ours, "times as fast"),
                   "3 times as fast", peer / ours >= 3});
    measureEffects();
    const double level = secondsAStep(buildLevel, 600, 60);
    bench::report({"Ten minutes of a level with tiles, 20 walkers and 20 coins, in C++",
                   bench::milliseconds(level * 36'000), "none", figure(level * 1e6, "µs a step"), "under 1 s",
                   level * 36'000 < 1});
}

/// Each walker moves itself, and then asks all four questions about its surroundings.
double secondsOfQueries(int walkers) {
    const std::string script = concat("world.spawn{tag = 'hero', solid = true} for i = 1, ", walkers, R"( do
        world.spawn{x = i * 40, w = 8, h = 8, update = function(self)
            self.x = self.x + 1
            world.objects_in(self.x - 10, 0, 30, 8)
            world.objects_at(self.x, 4)
            world.solid_in(self.x + 8, 0, 1, 8)
            world.objects("hero")
        end}
    end)");
    Run run(compile(test::gameOf(R"("start": "a", "loops": [{"id": "a", "script": "a.lua"}])")),
            {.files = std::make_shared<test::TextFiles>(test::TextFiles::Texts{{"a.lua", script}})});
    const double seconds = bench::bestSeconds(20, [&] { run.step(); });
    if (run.halt()) throw std::runtime_error(run.halt()->message);
    return seconds;
}

void measureQueries() {
    const double usual = secondsOfQueries(1000);
    const double large = secondsOfQueries(10'000);
    bench::report({"A step of 10,000 objects that each query their surroundings", bench::milliseconds(large),
                   "1,000 of them: " + bench::milliseconds(usual), figure(large / usual, "times"),
                   "at most 15 times", large <= 15 * usual});
}

}  // namespace

int main() try {
    measureSteps();
    measureQueries();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
