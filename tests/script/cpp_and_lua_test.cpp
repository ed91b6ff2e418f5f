// What C++ bodies share with scripts, and the hooks that a Behaviour gets.

#include <QTest>

#include "tests/core/trial.hpp"
#include "tests/support/text_files.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// A C++ body keeps some values, and pushes a loop with that script.
struct Keeper {
    explicit Keeper(const std::string& script) {
        RunOptions options = Puppet::with({.init = [this](Services& loop) {
            services = &loop;
            loop.keep("lives", 3);
            loop.keep("speed", 1.5);
            loop.keep("isHard", true);
            loop.keep("hero", std::string("Ada"));
            loop.keep("motto", "Onward");
            loop.keep("bag", Data{Data::Fields{{"keys", Data{std::int64_t{2}}}}});
            loop.keep("place", Point{1, 2});
        }});
        options.files = std::make_shared<TextFiles>(TextFiles::Texts{{"b.lua", script}});
        run.emplace(compile(gameOf(R"("start": "a", "loops": [
            {"id": "a", "body": "puppet", "transitions": [{"on": {"key": "P"}, "do": "push", "to": "b"}]},
            {"id": "b", "script": "b.lua"}])")),
                    options);
        run->queue(Input::press(*keyNamed("P")));
        run->step();
    }

    std::string error() const { return run->halt() ? run->halt()->message : ""; }

    Services* services = nullptr;
    std::optional<Run> run;
};

class Falling : public Behaviour {
    void update(Object& self, double /*dt*/) override { ++self.y; }
};

struct Bouncing : Falling {
    void touch(Object& /*self*/, Object& /*other*/) override {}
};

}  // namespace

class CppAndLuaTest : public QObject {
    Q_OBJECT

private slots:
    void aScriptReadsAndWritesWhatCppKeeps() {
        const Keeper game(R"(function init()
            assert(kept.isHard and kept.motto == "Onward" and kept.bag.keys == 2)
            kept.lives, kept.speed, kept.hero = kept.lives - 1, kept.speed * 2, kept.hero .. "!"
        end)");
        QCOMPARE(game.error(), "");
        QCOMPARE(std::any_cast<int>(*game.services->kept("lives")), 2);
        QCOMPARE(std::any_cast<double>(*game.services->kept("speed")), 3);
        QCOMPARE(std::any_cast<std::string>(*game.services->kept("hero")), "Ada!");
    }

    void aScriptCannotChangeTheTypeOfWhatCppKeeps() {
        VERIFY_CONTAINS(Keeper("function init() kept.lives = 0.5 end").error(), "`lives`");
        VERIFY_CONTAINS(Keeper("function init() kept.bag = {} end").error(), "can only read");
        VERIFY_CONTAINS(Keeper("function init() log(kept.place) end").error(), "cannot read");
    }

    void anObjectGetsTheHooksThatItsBehaviourOverrides() {
        Keeper game("");
        World& world = game.services->world();
        Object& object = world.spawn({});
        const auto hooks = [&] {
            const Behaviour::Hooks set = object.hooks();
            return concat(int{set.update}, int{set.touch}, int{set.afterPhysics}, int{set.touchTile});
        };
        world.setBehaviour(object, std::make_shared<Falling>());
        QCOMPARE(hooks(), "1000");
        world.setBehaviour(object, std::make_shared<Bouncing>());
        QCOMPARE(hooks(), "1100");
        world.setBehaviour(object, std::shared_ptr<Falling>(std::make_shared<Bouncing>()));
        QCOMPARE(hooks(), "1111");
        world.setBehaviour(object, std::make_shared<Bouncing>(), {.touch = true});
        QCOMPARE(hooks(), "0100");
    }
};

QTEST_GUILESS_MAIN(CppAndLuaTest)
#include "cpp_and_lua_test.moc"
