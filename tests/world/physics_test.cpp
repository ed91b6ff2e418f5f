#include "core/world/physics.hpp"

#include <cmath>

#include <QTest>

#include "tests/world/test_world.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// The plain way: tries the box against every wall, goes to the first that it meets, and slides on.
Box slidePlainly(Box box, Point by, const std::vector<Box>& walls) {
    for (int leg = 0; leg < 2; ++leg) {
        double first = 1;
        Point slide;
        for (const Box& wall : walls) {
            const auto [left, right] =
                std::minmax({(wall.x - box.right()) / by.x, (wall.right() - box.x) / by.x});
            const auto [top, bottom] =
                std::minmax({(wall.y - box.bottom()) / by.y, (wall.bottom() - box.y) / by.y});
            const double enter = std::max(left, top);
            const bool meets = wall.overlaps(swept(box, by)) && enter < std::min(right, bottom);
            if (!meets || wall.overlaps(box) || enter >= first) continue;
            first = enter;
            slide = left > top ? Point{0, by.y} : Point{by.x, 0};
        }
        box = box.movedBy({by.x * first, by.y * first});
        by = {slide.x * (1 - first), slide.y * (1 - first)};
    }
    return box;
}

}  // namespace

class PhysicsTest : public QObject {
    Q_OBJECT

private slots:
    void addsAccelerationAndThenVelocity() {
        for (const bool hasWall : {false, true}) {
            TestWorld world;
            if (hasWall) world.solid({900, 900, 1, 1});
            Object& ball = world.faller({0, 0, 1, 1});
            ball.vx = 60;
            world.step(2);
            QCOMPARE(ball.x, 2.0);
            QCOMPARE(ball.y, 0.75);
            QCOMPARE(ball.vy, 30.0);
        }
    }

    void stopsAtAThinWallAtAnySpeed() {
        for (const double speed : {6e3, 1e5, 1e12}) {
            TestWorld world;
            const Object& wall = world.solid({100, 0, 0.01, 100});
            Object& shot = world.spawn({0, 40, 10, 10});
            shot.vx = speed;
            world.logTouches(shot);
            world.step();
            QCOMPARE(shot.x, 90.0);
            QCOMPARE(shot.vx, 0.0);
            QVERIFY(shot.blocked == Sides{.right = true});
            QVERIFY((world.touches->pairs == std::vector{std::pair(shot.id(), wall.id())}));
            world.step();
            QVERIFY(shot.blocked == Sides{} && world.touches->pairs.empty());
        }
    }

    void slidesOverTheSeamsOfFloorsAndWalls() {
        TestWorld world;
        world.tiles({"         #", "         #", "         #", "         #", "##########"}).origin = {0.1,
                                                                                                      0.7};
        Object& walker = world.faller({0.1, 30.7, 10, 10});
        Object& climber = world.spawn({80.1, 0.7, 10, 10});
        for (int step = 1; step <= 30; ++step) {
            walker.vx = climber.vx = 120;
            climber.vy = 60;
            world.step();
            QVERIFY(walker.blocked == Sides{.down = true} && isNear(walker.x, 0.1 + 2 * step));
            QVERIFY(climber.blocked.right && isNear(climber.y, 0.7 + step));
        }
    }

    void jumpsThroughAOneWayTileAndLandsOnIt() {
        TestWorld world;
        world.tiles({"---"});
        Object& hero = world.faller({5, 20, 8, 8});
        hero.vy = -300;
        world.step(120);
        QCOMPARE(hero.y, -8.0);
        QVERIFY(hero.blocked.down);
    }

    void ridesAPlatformWhicheverWayItGoes() {
        for (const Point velocity : {Point{50, 0}, Point{-30, -400}, Point{20, 400}}) {
            TestWorld world;
            const Object& hero = world.faller({10, 90, 10, 10});
            Object& lift = world.solid({0, 100, 40, 5});
            world.step();
            lift.vx = velocity.x;
            lift.vy = velocity.y;
            for (int step = 0; step < 60; ++step) {
                world.step();
                QVERIFY(hero.blocked.down && hero.ground == lift.id());
                QVERIFY(isNear(hero.x - lift.x, 10) && isNear(hero.box().bottom(), lift.y));
            }
        }
    }

    void aMovingSolidPushesButNotThroughAWall() {
        TestWorld world;
        const Object& crate = world.spawn({50, 0, 10, 10});
        Object& ram = world.solid({0, 0, 1, 10});
        ram.vx = 6000;
        world.solid({150, 0, 1, 10});
        world.step();
        QCOMPARE(crate.x, 101.0);
        QVERIFY(crate.blocked.left);
        world.step();
        QCOMPARE(crate.x, 140.0);
        QVERIFY((crate.blocked == Sides{.left = true, .right = true}));
    }

    void ghostsPassAndWhatIsInsideGetsOut() {
        TestWorld world;
        world.solid({10, 0, 10, 10});
        Object& ghost = world.spawn({0, 0, 5, 5});
        Object& buried = world.spawn({12, 0, 5, 5});
        ghost.ghost = true;
        ghost.vx = buried.vx = 60;
        world.step(30);
        QVERIFY(isNear(ghost.x, 30) && isNear(buried.x, 42));
    }

    void forgetsTheGroundThatIsRemoved() {
        TestWorld world;
        Object& floor = world.solid({0, 10, 10, 10});
        const Object& hero = world.faller({0, 0, 10, 10});
        world.step();
        world.remove(floor);
        world.step();
        QVERIFY(!hero.blocked.down && hero.ground == ObjectId::None && hero.y > 0);
    }

    void nanAndInfinityHarmNoOtherObject() {
        TestWorld world;
        world.tiles({"", "###"});
        const Object& hero = world.faller({0, 0, 10, 10});
        for (const double odd : {std::nan(""), HUGE_VAL, -HUGE_VAL, 1e308, -1e308}) {
            for (double Object::*field : {&Object::x, &Object::w, &Object::vy, &Object::ax}) {
                Object& object = world.solid({-1e6, -1e6, 5, 5});
                object.*field = odd;
                world.logTouches(object);
            }
        }
        world.step(3);
        DrawList screen;
        world.draw(screen, 0.5);
        QCOMPARE(hero.y, 0.0);
    }

    void movesAsThePlainWayDoes() {
        int blocks = 0;
        for (unsigned seed = 0; seed < 200; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            std::vector<Box> walls;
            std::vector<Object*> movers;
            for (unsigned i = 0; i < seed % 60; ++i) walls.push_back(world.solid(random.box(60)).box());
            for (int i = 0; i < 10; ++i) movers.push_back(&world.spawn(random.box(20)));
            for (int step = 0; step < 10; ++step) {
                std::vector<Box> expected;
                std::vector<bool> startedInside;
                for (Object* mover : movers) {
                    if (std::abs(mover->x) + std::abs(mover->y) > 900) mover->teleport({200, 200});
                    random.launch(*mover);
                    startedInside.push_back(world.isSolidIn(mover->box()));
                    expected.push_back(slidePlainly(
                        mover->box(), {mover->vx * stepSeconds, mover->vy * stepSeconds}, walls));
                }
                world.step();
                for (std::size_t i = 0; i < movers.size(); ++i) {
                    if (startedInside[i]) continue;
                    QVERIFY2(isNear(movers[i]->x, expected[i].x) && isNear(movers[i]->y, expected[i].y),
                             qPrintable(QString("seed %1").arg(seed)));
                    blocks += movers[i]->blocked != Sides{};
                }
            }
        }
        QVERIFY(blocks > 2000);
    }

    void tilesStopAsSolidObjectsDo() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            RandomScene random(seed);
            TestWorld tiled;
            TestWorld built;
            TileMap& map = tiled.tiles({});
            for (int i = 0; i < 600; ++i) {
                const Cell cell = map.cellAt({random.between(-400, 400), random.between(-400, 400)});
                map.set(cell, '#');
                built.solid(map.boxOf(cell));
            }
            Object& one = tiled.faller({0, 0, 10, 10});
            Object& other = built.faller({0, 0, 10, 10});
            for (int step = 0; step < 100; ++step) {
                if (std::abs(one.x) + std::abs(one.y) > 900) one.teleport({});
                random.launch(one);
                std::tie(other.x, other.y, other.vx, other.vy) = std::tie(one.x, one.y, one.vx, one.vy);
                tiled.step();
                built.step();
                QVERIFY(one.box() == other.box() && one.blocked == other.blocked);
            }
        }
    }

    void touchesArePairsThatOverlapInTheOrderOfSpawning() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            std::vector<Object*> all;
            for (int i = 0; i < 80; ++i) {
                all.push_back(&world.spawn(random.box(i % 20 == 0 ? 300 : 40)));
                if (random.between(0, 100) <= seed) world.logTouches(*all.back());
            }
            world.step();
            std::vector<std::pair<ObjectId, ObjectId>> expected;
            for (auto a = all.begin(); a != all.end(); ++a) {
                for (auto b = a + 1; b != all.end(); ++b) {
                    if (!(*a)->box().overlaps((*b)->box())) continue;
                    if ((*a)->hooks().touch) expected.emplace_back((*a)->id(), (*b)->id());
                    if ((*b)->hooks().touch) expected.emplace_back((*b)->id(), (*a)->id());
                }
            }
            QVERIFY(world.touches->pairs == expected);
        }
    }

    void nothingLeavesAClosedRoom() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            for (const Box& wall :
                 {Box{-1, -1, 502, 1}, {-1, 500, 502, 1}, {-1, 0, 1, 500}, {500, 0, 1, 500}})
                world.solid(wall);
            std::vector<Object*> movers;
            for (int i = 0; i < 30; ++i)
                movers.push_back(i % 4 == 0 ? &world.solid(random.box(90)) : &world.faller(random.box(20)));
            for (int step = 0; step < 200; ++step) {
                random.launch(*movers[step % movers.size()]);
                world.step();
                for (const Object* mover : movers) {
                    const Box box = mover->box();
                    QVERIFY(std::min(box.x, box.y) > -1e-5 &&
                            std::max(box.right(), box.bottom()) < 500 + 1e-5);
                }
            }
        }
    }

    void tileMapsHaveNoEdgesAndFreeWhatIsEmptied() {
        TileGrid map(16, 8);
        map.setRow({-2, -1}, "ab a");
        map.set({900'000'000, 5}, 'a');
        QCOMPARE(map.get({-1, -1}), 'b');
        QVERIFY((map.cellAt({-0.5, 8}) == Cell{-1, 1}));
        const std::vector<Cell> found = map.find('a');
        QVERIFY((found == std::vector<Cell>{{-2, -1}, {1, -1}, {900'000'000, 5}}));
        QVERIFY(map.bytes() < 16000);
        for (const Cell cell : found) map.set(cell, ' ');
        map.set({-1, -1}, ' ');
        QCOMPARE(map.bytes(), 0U);
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, map.setRow({}, "é"));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, map.set({INT_MAX, 0}, 'a'));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, TileGrid(0, 8));
    }

    void refusesAHeapThatWouldTakeTooLong() {
        TestWorld world;
        for (int i = 0; i < 40'000; ++i) world.solid({0, 0, 10, 10}).vx = 1;
        QVERIFY_THROWS_EXCEPTION(std::length_error, world.step());
    }

    void findsObjectsByPlaceAndId() {
        TestWorld world;
        world.tiles({"     #"});
        const ObjectId first = world.spawn({0, 0, 10, 10}).id();
        const ObjectId second = world.solid({5, 5, 10, 10}).id();
        QVERIFY((world.objectsAt({7, 7}) == std::vector{first, second}));
        QVERIFY(world.objectsIn({10, 0, 20, 20}) == std::vector{second});
        QVERIFY(world.isSolidIn({0, 0, 6, 6}) && !world.isSolidIn({0, 0, 6, 6}, second));
        QVERIFY(world.isSolidIn({45, 0, 6, 6}) && !world.isSolidIn({44, 0, 6, 6}));
        world.remove(*world.find(first));
        world.step();
        const ObjectId third = world.spawn({}).id();
        QVERIFY(!world.find(first) && (world.objects() == std::vector{second, third}));
    }
};

QTEST_APPLESS_MAIN(PhysicsTest)
#include "physics_test.moc"
