// Fast shots, riders, overlaps, doorways, and the index of the queries.

#include <algorithm>

#include <QTest>

#include "tests/world/test_world.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

using TouchPairs = std::vector<std::pair<ObjectId, ObjectId>>;

Object& crateIn(TestWorld& world, const Box& box) {
    Object& crate = world.solid(box);
    crate.ay = 900;
    return crate;
}

}  // namespace

class ContactsTest : public QObject {
    Q_OBJECT

private slots:
    void aShotHitsWhatItPassesNearestFirst() {
        for (const double speed : {3e4, 1e6, 1e12}) {
            TestWorld world;
            const ObjectId far = world.spawn({300, 0, 16, 16}).id();
            const ObjectId near = world.spawn({200, 0, 16, 16}).id();
            world.spawn({250, 10, 16, 16});
            Object& shot = world.spawn({0, 6, 4, 4});
            shot.vx = speed;
            world.logTouches(shot);
            world.step();
            QVERIFY((world.touches->pairs == TouchPairs{{shot.id(), near}, {shot.id(), far}}));
        }
    }

    void aShotFollowsItsPathAlongAFloorAndStopsAtAWall() {
        TestWorld world;
        world.tiles({"", "", "", "", "                    #", "#####################"});
        const ObjectId onTheFloor = world.spawn({100, 46, 4, 4}).id();
        world.spawn({100, 22, 4, 4});  // On the straight line from its start to its end.
        world.spawn({220, 46, 4, 4});
        Object& shot = world.spawn({0, 0, 4, 4});
        shot.vx = shot.vy = 60'000;
        world.logTouches(shot);
        world.step();
        QVERIFY((world.touches->pairs == TouchPairs{{shot.id(), onTheFloor}}));
    }

    void partingIsNoTouchButAPointBlankShotIs() {
        TestWorld world;
        world.spawn({0, 0, 16, 16});
        const ObjectId enemy = world.spawn({17, 0, 16, 16}).id();
        Object& shot = world.spawn({14, 6, 4, 4});
        shot.vx = 6000;
        world.logTouches(shot);
        world.step();
        QVERIFY((world.touches->pairs == TouchPairs{{shot.id(), enemy}}));
        shot.teleport({17, 6});
        shot.vx = 0;
        world.step();
        shot.vx = 6000;
        world.step();
        QVERIFY(world.touches->pairs.empty());
    }

    void twoMoversTouchIfSmallStepsWouldShowIt() {
        int passes = 0;
        for (unsigned seed = 0; seed < 1500; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            Object& a = world.spawn(random.box(90));
            Object& b = world.spawn(random.box(90));
            if (a.box().overlaps(b.box())) continue;
            for (Object* mover : {&a, &b})
                mover->vx = random.between(-3e4, 3e4), mover->vy = random.between(-3e4, 3e4);
            const auto meetsWithin = [&](double margin) {
                for (double time = 0; time < stepSeconds; time += stepSeconds / 2000) {
                    const Box grown{a.x - margin, a.y - margin, a.w + 2 * margin, a.h + 2 * margin};
                    if (grown.movedBy({(a.vx - b.vx) * time, (a.vy - b.vy) * time}).overlaps(b.box()))
                        return true;
                }
                return false;
            };
            const bool must = meetsWithin(-1);
            const bool may = meetsWithin(1);
            world.logTouches(a);
            world.step();
            QVERIFY(world.touches->pairs.empty() ? !must : may);
            passes += must && !a.box().overlaps(b.box());
        }
        QVERIFY(passes > 50);
    }

    void stacksRideWhicheverWayASolidIsMoved() {
        for (const Point velocity :
             {Point{50, 0}, {-900, 0}, {0, -40}, {90, -600}, {-200, -100}, {-30, -3000}, {20, 400}}) {
            for (int variant = 0; variant < 4; ++variant) {
                const bool isWritten = variant % 2 == 1;
                TestWorld world;
                std::vector<Box> boxes{{0, 100, 60, 5}, {10, 90, 10, 10}, {20, 90, 10, 10}, {12, 80, 10, 10}};
                if (variant >= 2) std::ranges::reverse(boxes);
                std::vector<Object*> all{&world.faller({14, 72, 6, 8})};
                for (const Box& box : boxes)
                    all.push_back(box.w == 60 ? &world.solid(box) : &crateIn(world, box));
                Object& lift = *all[variant >= 2 ? 4 : 1];
                world.step();
                std::vector<Box> starts;
                for (const Object* object : all) starts.push_back(object->box());
                for (int step = 1; step <= 30; ++step) {
                    const Point by{velocity.x * stepSeconds, velocity.y * stepSeconds};
                    if (isWritten) lift.x += by.x, lift.y += by.y;
                    if (!isWritten && step == 1) lift.vx = velocity.x, lift.vy = velocity.y;
                    world.step();
                    for (std::size_t i = 0; i < all.size(); ++i) {
                        QVERIFY2(isNear(all[i]->x, starts[i].x + by.x * step) &&
                                     isNear(all[i]->y, starts[i].y + by.y * step),
                                 qPrintable(QString("speed %1, variant %2, step %3, object %4")
                                                .arg(velocity.x)
                                                .arg(variant)
                                                .arg(step)
                                                .arg(i)));
                        QVERIFY(all[i] == &lift || all[i]->blocked.down);
                    }
                }
            }
        }
    }

    void aLiftCatchesAFallingCrateAndStopsWhenTheStackJams() {
        TestWorld world;
        world.tiles({"#"});
        Object& lift = world.solid({0, 100, 40, 5});
        const Object& lower = crateIn(world, {0, 80, 10, 10});
        const Object& upper = crateIn(world, {0, 60, 10, 10});
        lift.vy = -70;
        world.step(120);
        QVERIFY(isNear(upper.y, 10) && isNear(lower.y, 20) && isNear(lift.y, 30) && lift.vy == 0);
    }

    void aWrittenPositionPushesOnlyWhereItEndsAndATeleportLeavesRiders() {
        TestWorld world;
        Object& wall = world.solid({0, 0, 10, 10});
        const Object& passed = world.spawn({50, 0, 10, 10});
        const Object& struck = world.spawn({105, 0, 10, 10});
        world.step();
        wall.x = 100;
        world.step();
        QVERIFY(passed.x == 50 && struck.x == 110);
        const Object& rider = world.faller({100, -10, 10, 10});
        world.step();
        wall.teleport({200, 0});
        world.step();
        QVERIFY(rider.x == 100 && !rider.blocked.down);
    }

    void aThinLiftThatIsMovedByWritesCatchesWhatFallsOntoIt() {
        for (const double speed : {3.0, 25.0, 60.0}) {
            TestWorld world;
            Object& lift = world.solid({0, 200, 40, 2});
            const Object& hero = world.faller({5, 100, 8, 8});
            for (int step = 0; step < 40; ++step) {
                world.step();
                lift.y -= speed;
            }
            world.step();
            QVERIFY(isNear(hero.y + hero.h, lift.y));
        }
    }

    void aRisingTileMapLiftsWhatStandsOnIt() {
        TestWorld world;
        TileMap& map = world.tiles({"", "###"});
        const Object& hero = world.faller({5, 0, 10, 10});
        for (int step = 0; step < 60; ++step) {
            world.step();
            QVERIFY(isNear(hero.y, map.origin.y) && hero.blocked.down);
            map.origin.y -= 3;
        }
    }

    void whatGrowsIntoItsFloorStandsAndWalksOn() {
        for (const char* floor : {"##########", "----------", ""}) {
            for (const double growth : {0.5, 1.0, 30.0}) {
                TestWorld world;
                world.tiles({"", "", "", "", "", floor});
                if (!*floor) world.solid({0, 50, 100, 4});
                Object& hero = world.faller({9.75, 42, 8, 8});
                world.step();
                hero.h += growth;
                hero.vx = 60;
                world.step(30);
                QVERIFY(isNear(hero.box().bottom(), 50) && isNear(hero.x, 39.75) && hero.blocked.down);
            }
        }
    }

    void aNudgeStillDropsThroughAOneWayPlatform() {
        TestWorld world;
        world.tiles({"", "-"});
        Object& hero = world.faller({0, 0, 10, 10});
        world.step();
        hero.y += 1;
        world.step(30);
        QVERIFY(hero.y > 50);
    }

    void aShotThatStartsInAWallGoesNoDeeper() {
        for (const double x : {47.0, 49.0, 51.0}) {
            for (const double y : {8.0, 9.5, 10.0, 13.0}) {
                TestWorld world;
                world.tiles({"     #", "     #", "     #"});
                Object& inward = world.spawn({x, y, 4, 4});
                Object& outward = world.spawn({x, y, 4, 4});
                inward.vx = 600;
                outward.vx = -600;
                world.step();
                QVERIFY(inward.x <= x && inward.y == y && inward.blocked == Sides{.right = true} &&
                        inward.vx == 0);
                QVERIFY(isNear(outward.x, x - 10));
            }
        }
    }

    void aTopDownHeroEntersADoorwayOfHisOwnSize() {
        for (const bool topDown : {false, true}) {
            for (const bool isTransposed : {false, true}) {
                // Sliding past from either side, and heading straight at it from a little beside.
                for (const auto& [start, drift] :
                     {std::pair(0.3, 47.0), {58.3, -470.0}, {27.5, 0.0}, {33.0, 0.0}}) {
                    const CollisionAxis across{!isTransposed};
                    TestWorld world;
                    TileMap& map = world.tiles({});
                    for (int i = -100; i < 100; ++i)
                        map.set(isTransposed ? Cell{i, 1} : Cell{1, i}, i == 3 ? ' ' : '#');
                    Object& hero = world.spawn({0, 0, 10, 10});
                    across.other().of(hero) = start;
                    hero.topDown = topDown;
                    for (int step = 0; step < 90; ++step) {
                        hero.vx = isTransposed ? drift : 45;
                        hero.vy = isTransposed ? 45 : drift;
                        world.step();
                        QVERIFY(!world.isSolidIn(hero.box()));
                    }
                    QCOMPARE(across.of(hero) > 20, topDown);
                }
            }
        }
    }

    void nothingThatStartsOutsideEndsInsideAWall() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            TileMap& map = world.tiles({});
            for (int i = 0; i < 400; ++i)
                map.set(map.cellAt({random.between(-200, 200), random.between(-200, 200)}), '#');
            map.set({0, 0}, ' ');
            Object& hero = world.spawn({0, 0, 10, 10});
            hero.topDown = true;
            for (int step = 0; step < 300; ++step) {
                hero.vx = std::round(random.between(-1.5, 1.5)) * 170;
                hero.vy = std::round(random.between(-1.5, 1.5)) * 170;
                const Box before = hero.box();
                world.step();
                QVERIFY(!world.isSolidIn(hero.box()) &&
                        std::abs(hero.x - before.x) + std::abs(hero.y - before.y) < 6);
            }
        }
    }

    void indexedQueriesFindWhatLookingAtEveryObjectFinds() {
        RandomScene random(1);
        TestWorld world;
        world.indexObjects();
        for (int i = 0; i < 200; ++i) world.spawn(random.box(30)).vx = 100;
        for (int round = 1; round <= 3000; ++round) {
            const std::vector<ObjectId> all = world.objects();
            Object& chosen = *world.find(all[static_cast<std::size_t>(random.between(0, 200))]);
            if (round % 5 == 0) {
                world.remove(chosen);
                world.spawn({}).teleport(random.box(1).center());
            } else {
                chosen.x = random.between(0, 400);
                chosen.h = random.between(0, 90);
                world.noteMove(chosen);
            }
            if (round % 500 == 0) world.step();
            const Box box = random.box(60);
            std::vector<ObjectId> expected = world.objects();
            std::erase_if(expected, [&](ObjectId id) { return !world.find(id)->box().overlaps(box); });
            QVERIFY(world.objectsIn(box) == expected);
        }
    }
};

QTEST_APPLESS_MAIN(ContactsTest)
#include "contacts_test.moc"
