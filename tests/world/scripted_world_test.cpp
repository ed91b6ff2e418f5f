// The world, the camera and the keys, as a script meets them.

#include "tests/script/scripted.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::vector<DrawList::Item> itemsAt(Scripted& game, double alpha) {
    DrawList screen;
    game.run.draw(0, screen, alpha);
    return screen.items();
}

/// Logs the body's key events, and what its updates find of the action `jump`.
struct KeyLog {
    Puppet::HookFunctions hooks{
        .update =
            [this](Services& loop) {
                if (loop.released("jump"))
                    lines += concat("[jump released after ", numberText(loop.heldFor("jump")), "] ");
            },
        .event =
            [this](Services&, const InputEvent& event) {
                lines += concat(event.type == InputEvent::Type::Press ? "+" : "-", event.key, " ");
            }};
    std::string lines;
    Trial trial{R"("actions": {"jump": ["Space", "Up"]}, )" + stageGame(R"("rate": 10)"),
                Puppet::with(hooks)};

    std::string after(const std::string& play) {
        lines += trial.play(play);
        return std::exchange(lines, "");
    }
};

}  // namespace

class ScriptedWorldTest : public QObject {
    Q_OBJECT

private slots:
    void aLiftThatIsMovedByItsYCarriesFromTheFirstStep();
    void theTopDownTraitReachesPhysics();
    void theCameraJumpsWithItsObjectUnlessItLags();
    void aLaggingCameraZoomsAboutTheMiddle();
    void whatIsDrawnOnAnObjectStaysOnIt();
    void queriesSeeEveryWriteAtOnce();
    void aKeyLetGoDuringAPauseIsReleasedOnResuming();
    void aReleaseInTheStepOfThePauseReachesAnUpdate();
    void anActionIsReleasedWithItsLastKey();
};

void ScriptedWorldTest::aLiftThatIsMovedByItsYCarriesFromTheFirstStep() {
    Scripted game(R"(local lift = world.spawn{x = 0, y = 200, w = 64, h = 8, solid = true}
                     local hero = world.spawn{x = 24, y = 184, w = 16, h = 16, ay = 900}
                     function update(dt) lift.y = lift.y - 25 * dt end
                     after(2, function() log(hero.y + hero.h) end))");
    QCOMPARE(game.step(50).output(), "151.0");
}

void ScriptedWorldTest::theTopDownTraitReachesPhysics() {
    Scripted game(R"(local map = world.tile_map(16)
                     map:define("#", {solid = true})
                     map:fill(0, 0, " #\n #\n #\n\n #\n #\n #")
                     local hero = world.spawn({w = 16, h = 16}, {top_down = true})
                     function update() hero.vx, hero.vy = 45, hero.x > 0 and 0 or 45 end
                     after(2, function() log(hero.x > 32, hero.y) end))");
    QCOMPARE(game.step(50).output(), "true 48.0");
}

void ScriptedWorldTest::theCameraJumpsWithItsObjectUnlessItLags() {
    for (const bool lags : {false, true}) {
        Scripted game(
            concat("local hero = world.spawn{w = 40, h = 40} world.camera.follow = hero world.camera.lag = ",
                   lags ? "5" : "0", " function event() world.teleport(hero, 200, 0) end"));
        game.step(2).tap("A");
        for (const double alpha : {0.0, 0.5, 1.0}) {
            const float x = itemsAt(game, alpha).at(0).x;
            QVERIFY(lags ? x > 490 : x == 300);
        }
    }
}

void ScriptedWorldTest::aLaggingCameraZoomsAboutTheMiddle() {
    Scripted game(
        R"(world.camera.follow, world.camera.lag = world.spawn{x = 1000, y = 700, w = 16, h = 16}, 0.5
                     function event() world.camera.zoom = 3 end)");
    game.step(2).tap("A");
    for (const double alpha : {0.0, 0.5, 1.0}) {
        const DrawList::Item hero = itemsAt(game, alpha).at(0);
        QVERIFY(hero.x == 296 && hero.y == 156 && hero.w == 48);
    }
}

void ScriptedWorldTest::whatIsDrawnOnAnObjectStaysOnIt() {
    Scripted game(R"(world.camera.follow, world.camera.zoom = world.spawn{vx = 70, vy = 20}, 2
                     world.layer(1, {parallax_x = 0.5})
                     world.spawn{x = 10, y = 10, w = 5, h = 5}
                     local foe = world.spawn({w = 32, h = 32, vx = 300}, {layer = 1})
                     function draw()
                       local x, y = world.on_screen(10, 10)
                       gfx.rect(x, y, 10, 10)
                       gfx.rect(world.on_screen(foe))
                     end
                     function update() log(world.on_screen(10, 10) == world.to_screen(10, 10)) end)");
    for (const double alpha : {0.0, 0.3, 1.0}) {
        const auto items = itemsAt(game.step(), alpha);
        QVERIFY(std::equal(items.end() - 4, items.end() - 2, items.end() - 2));
    }
    QCOMPARE(game.output(), "true\ntrue\ntrue");
}

void ScriptedWorldTest::queriesSeeEveryWriteAtOnce() {
    Scripted game(R"(local writes = {
                       function(o) o.x = o.x + 1000 end, function(o) o.y = o.y + 1000 end,
                       function(o) o.w = 1008 end, function(o) o.h = 1008 end,
                       function(o) world.teleport(o, o.x, 2000) end}
                     local missed = 0
                     for i = 1, 300 do
                       world.spawn{x = i * 40, w = 8, h = 8, vx = 500, update = function(self)
                         self.tag = "moving"
                         writes[i % 5 + 1](self)
                         local found = world.objects_at(self.x + self.w - 1, self.y + self.h - 1, "moving")
                         if found[1] ~= self or #world.objects("moving") ~= 1 then missed = missed + 1 end
                         if i % 7 == 0 then self:remove() else self.tag = "done" end
                       end}
                     end
                     function after_physics() log(missed, #world.objects("done")) end)");
    QCOMPARE(game.step(2).output(), "0 258\n0 258");
}

void ScriptedWorldTest::aKeyLetGoDuringAPauseIsReleasedOnResuming() {
    KeyLog keys;
    QCOMPARE(
        keys.after("press Space\npress A\nstep 2\npress P\nstep\nrelease P\nrelease Space\ntap B\nstep 9"),
        "+Space +A ");
    QCOMPARE(keys.after("press P\nstep 3"), "-Space [jump released after 0.3] ");
}

void ScriptedWorldTest::aReleaseInTheStepOfThePauseReachesAnUpdate() {
    KeyLog keys;
    QCOMPARE(keys.after("press Space\nstep\nrelease Space\npress P\nstep\nrelease P\nstep"),
             "+Space -Space ");
    QCOMPARE(keys.after("press P\nstep 3"), "[jump released after 0.1] ");
}

void ScriptedWorldTest::anActionIsReleasedWithItsLastKey() {
    KeyLog keys;
    QCOMPARE(keys.after("press Space\nstep\npress Up\nrelease Space\nstep"), "+Space +Up -Space ");
    QCOMPARE(keys.after("release Up\nstep"), "-Up [jump released after 0.1] ");
    QCOMPARE(keys.after("tap Up\npress Space\nstep"), "+Up -Up +Space [jump released after 0] ");
}

QTEST_APPLESS_MAIN(ScriptedWorldTest)
#include "scripted_world_test.moc"
