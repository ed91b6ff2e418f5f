// Layers and masks, bullets, the tile hook, rays and picking; also against brute force.

#include <array>

#include <QTest>

#include "tests/world/test_world.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

struct TileLog final : Behaviour {
    void touchTile(Object& /*self*/, const TileHit& hit) override { hits.push_back(hit); }
    std::vector<int> columns() const {
        std::vector<int> all(hits.size());
        std::ranges::transform(hits, all.begin(), [](const TileHit& hit) { return hit.cell.column; });
        return all;
    }
    std::vector<TileHit> hits;
};

std::shared_ptr<TileLog> logTiles(TestWorld& world, Object& object) {
    auto log = std::make_shared<TileLog>();
    world.setBehaviour(object, log, {.touchTile = true});
    return log;
}

std::uint32_t randomBits(RandomScene& random) {
    return static_cast<std::uint32_t>(random.between(0, 8));
}

CollisionFilter randomFilter(RandomScene& random) {
    return {randomBits(random), randomBits(random)};
}

/// Of 40 by 40 cells. Gives the boxes of its tiles.
std::vector<Box> scatter(TileMap& map, char tile, RandomScene& random) {
    for (int i = 0; i < 60; ++i)
        map.set({static_cast<int>(random.between(0, 40)), static_cast<int>(random.between(0, 40))}, tile);
    std::vector<Box> boxes;
    for (const Cell cell : map.find(tile)) boxes.push_back(map.boxOf(cell));
    return boxes;
}

/// When a point on its way first lies in the box, by crossing the four edges one by one.
double entryTime(Point from, Point way, const Box& box) {
    if (box.contains(from)) return 0;
    double first = HUGE_VAL;
    for (const double x : {box.x, box.right()}) {
        const double time = (x - from.x) / way.x;
        if (const double y = from.y + way.y * time; time >= 0 && y >= box.y && y <= box.bottom())
            first = std::min(first, time);
    }
    for (const double y : {box.y, box.bottom()}) {
        const double time = (y - from.y) / way.y;
        if (const double x = from.x + way.x * time; time >= 0 && x >= box.x && x <= box.right())
            first = std::min(first, time);
    }
    return first;
}

double entryTime(const Box& mover, Point way, const Box& box) {
    return entryTime(Point{mover.x, mover.y}, way,
                     {box.x - mover.w, box.y - mover.h, box.w + mover.w, box.h + mover.h});
}

}  // namespace

class CollisionFiltersTest : public QObject {
    Q_OBJECT

private slots:
    void twoTouchOnlyIfEachHasTheOtherInItsMask() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            std::vector<Object*> all;
            for (int i = 0; i < 120; ++i) {
                all.push_back(&world.spawn(random.box(80)));
                all.back()->collision = randomFilter(random);
                if (i % 3 > 0) world.logTouches(*all.back());
            }
            world.step();
            std::vector<std::pair<ObjectId, ObjectId>> expected;
            for (const Object* a : all) {
                for (const Object* b : all) {
                    if (a != b && a->hooks().touch && a->box().overlaps(b->box()) &&
                        (a->collision.layers & b->collision.mask) != 0 &&
                        (b->collision.layers & a->collision.mask) != 0)
                        expected.emplace_back(a->id(), b->id());
                }
            }
            QVERIFY(!expected.empty());
            std::ranges::sort(world.touches->pairs);
            QCOMPARE(world.touches->pairs, expected);
        }
    }

    void whatAnObjectDoesNotMeetMightAsWellNotBeThere() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::array<std::vector<double>, 2> ways;
            for (const bool hasStrangers : {false, true}) {
                RandomScene random(seed);
                TestWorld world;
                Object& hero = world.faller(random.box(20));
                hero.collision = {1, 3};
                world.setSolid(hero, seed % 2 == 0);
                for (int i = 0; i < 30; ++i) {
                    const Box box = random.box(90);
                    const Point speed{random.between(-200, 200), random.between(-200, 200)};
                    const CollisionFilter filter = randomFilter(random);
                    if (!hasStrangers && !filter.meets(hero.collision)) continue;
                    Object& solid = world.solid(box);
                    solid.ghost = true;
                    solid.collision = filter;
                    solid.vx = speed.x;
                    solid.vy = speed.y;
                }
                TileMap& map = world.tiles({});
                map.collisionLayers = hasStrangers ? 4 : 1;
                if (hasStrangers) scatter(map, '#', random);
                for (int step = 0; step < 40; ++step, map.origin.y -= 2) {
                    world.step();
                    ways[hasStrangers].insert(ways[hasStrangers].end(), {hero.x, hero.y});
                }
            }
            QCOMPARE(ways[1], ways[0]);
        }
    }

    void aHeapOfSparksOrOfShotsMakesNoContacts() {
        for (const CollisionFilter filter : {CollisionFilter{1, 0}, CollisionFilter{2, 1}}) {
            TestWorld world;
            world.logTouches(world.spawn({500, 0, 8, 8}));
            // Pair by pair, these would pass the limit of contacts.
            for (int i = 0; i < 10'000; ++i) {
                Object& spark = world.spawn({0, 0, 8, 8});
                spark.collision = filter;
                world.logTouches(spark);
            }
            world.step();
            QVERIFY(world.touches->pairs.empty());
        }
    }

    void aBulletStopsWhereItFirstMeetsASolid() {
        int hits = 0;
        for (unsigned seed = 0; seed < 300; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            std::vector<Box> solids = scatter(world.tiles({}), '#', random);
            for (int i = 0; i < 5; ++i) solids.push_back(world.solid(random.box(60)).box());
            const Box start = random.box(6);
            if (world.isSolidIn(start)) continue;
            Object& shot = world.spawn(start);
            shot.bullet = true;
            random.launch(shot);
            const Point way{shot.vx * stepSeconds, shot.vy * stepSeconds};
            double time = 1;
            for (const Box& solid : solids) time = std::min(time, entryTime(start, way, solid));
            world.step();
            QVERIFY(isNear(shot.x, start.x + way.x * time) && isNear(shot.y, start.y + way.y * time));
            QCOMPARE(shot.vx == 0 && shot.vy == 0, time < 1);
            hits += time < 1;
        }
        QVERIFY(hits > 50);
    }

    void aBulletTouchesThingsInTheOrderInWhichItMeetsThem() {
        TestWorld world;
        const ObjectId wall = world.solid({100, 0, 10, 10}).id();
        const ObjectId second = world.spawn({90, 0, 10, 10}).id();
        const ObjectId first = world.spawn({80, 0, 20, 10}).id();
        Object& shot = world.spawn({0, 2, 4, 4});
        shot.bullet = true;
        shot.vx = 60'000;
        world.logTouches(shot);
        world.step();
        QCOMPARE(world.touches->pairs, (std::vector<std::pair<ObjectId, ObjectId>>{
                                           {shot.id(), first}, {shot.id(), second}, {shot.id(), wall}}));
    }

    void aBulletThatStartsInAWallHitsIt() {
        TestWorld world;
        world.tiles({"###", "###", "###"});
        Object& shot = world.spawn({13, 13, 4, 4});
        shot.bullet = true;
        shot.vx = 6000;
        const auto log = logTiles(world, shot);
        world.step();
        QCOMPARE(shot.x, 13);
        QCOMPARE(log->columns(), std::vector{1});
        QCOMPARE(log->hits[0].normal, (Point{-1, 0}));
    }

    void theTileHookReportsEachTileAgainstTheSideThatWasStopped() {
        TestWorld world;
        TileMap& map = world.tiles({"####"});
        Object& hero = world.spawn({17, 20, 10, 10});
        hero.vy = -6000;
        const auto log = logTiles(world, hero);
        world.step(2);
        QCOMPARE(log->columns(), (std::vector{2, 1}));
        QCOMPARE(log->hits[0].map, &map);
        QCOMPARE(log->hits[0].normal, (Point{0, 1}));
    }

    void theTileHookReportsSensorsInTheOrderOfMeeting() {
        int reports = 0;
        for (unsigned seed = 0; seed < 200; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            TileMap& map = world.tiles({});
            map.define('o', {.solid = seed % 2 == 0, .sensor = seed % 2 == 1});
            scatter(map, 'x', random);
            const std::vector<Box> tiles = scatter(map, 'o', random);
            const Box start = random.box(25);
            Object& mover = world.spawn(start);
            mover.ghost = seed % 2 == 0;
            random.launch(mover);
            const Point way{mover.vx * stepSeconds, mover.vy * stepSeconds};
            const auto log = logTiles(world, mover);
            world.step();
            std::vector<double> expected;
            for (const Box& tile : tiles) {
                const double time = entryTime(start, way, tile);
                if (time <= 1 && (time > 0 || tile.overlaps(mover.box()))) expected.push_back(time);
            }
            std::ranges::sort(expected);
            QCOMPARE(log->hits.size(), expected.size());
            for (std::size_t i = 0; i < expected.size(); ++i, ++reports)
                QVERIFY(isNear(entryTime(start, way, map.boxOf(log->hits[i].cell)), expected[i]));
        }
        QVERIFY(reports > 100);
    }

    void aRayHitsWhatBruteForceFinds() {
        int hits = 0;
        for (unsigned seed = 0; seed < 6; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            world.indexObjects();
            TileMap& map = world.tiles({});
            map.collisionLayers = 2;
            const std::vector<Box> tiles = scatter(map, '#', random);
            std::vector<Object*> all;
            for (int i = 0; i < 110; ++i) {
                all.push_back(i % 2 == 0 ? &world.solid(random.box(15)) : &world.spawn(random.box(15)));
                all.back()->collision = randomFilter(random);
            }
            for (int ray = 0; ray < 200; ++ray) {
                const Point from{random.between(-300, 700), random.between(0, 400)};
                const Point to{random.between(-300, 700), random.between(0, 400)};
                const Point way = difference(to, from);
                const RayFilter filter{randomBits(random), all[ray % all.size()]->id(), ray % 3 == 0};
                double time = HUGE_VAL;
                for (const Box& tile : tiles) {
                    if ((filter.mask & 2U) != 0) time = std::min(time, entryTime(from, way, tile));
                }
                for (const Object* object : all) {
                    if ((object->collision.layers & filter.mask) != 0 && object->collision.mask != 0 &&
                        object->id() != filter.except && (object->isSolid() || !filter.solidOnly))
                        time = std::min(time, entryTime(from, way, object->box()));
                }
                const std::optional<RayHit> hit = world.raycast(from, to, filter);
                QCOMPARE(hit.has_value(), time <= 1);
                if (!hit) continue;
                ++hits;
                QVERIFY(isNear(hit->point.x, from.x + way.x * time) &&
                        isNear(hit->point.y, from.y + way.y * time));
                QVERIFY(isNear(hit->distance, time * std::hypot(way.x, way.y)));
                const Box box = hit->map ? map.boxOf(hit->cell) : world.find(hit->object)->box();
                QVERIFY(isNear(entryTime(from, way, box), time));
                QVERIFY(
                    box.contains({hit->point.x - hit->normal.x / 1e4, hit->point.y - hit->normal.y / 1e4}));
            }
        }
        QVERIFY(hits > 300);
    }

    void aRayFindsNoGapAtASeamAndLeavesTheFaceThatItHit() {
        TestWorld world;
        world.tiles({"  #", "  #", "", "--"});
        QCOMPARE(world.raycast({0, 10}, {1e12, 10}).value().point, (Point{20, 10}));
        const RayHit slanted = world.raycast({10, 0}, {30, 20}).value();
        QCOMPARE(slanted.normal, (Point{-1, 0}));
        QVERIFY(!world.raycast(slanted.point, {0, 25}));
        QCOMPARE(world.raycast({5, 0}, {5, 99}).value().cell, (Cell{0, 3}));
        QVERIFY(!world.raycast({5, 99}, {5, 0}));
        QVERIFY(!world.raycast({5, 5}, {5, 5}));
    }

    void pickingFindsWhatIsDrawnAtThePoint() {
        int found = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            RandomScene random(seed);
            TestWorld world;
            world.camera = {
                .x = random.between(-50, 50), .y = 20, .zoom = random.between(0.5, 2), .offset = {7, -3}};
            world.layers = {{0, {{0.5, 0.25}}}, {1, {{0, 0}}}, {2, {.visible = false}}};
            std::vector<ObjectId> ids;
            for (std::uint8_t i = 0; i < 60; ++i) {
                Object& object = world.spawn(random.box(150));
                object.color.red = i;
                object.layer = i % 4;
                object.visible = i % 7 > 0;
                object.angle = random.between(-4, 4);
                object.pivot = {random.between(-1, 2), random.between(0, 1)};
                ids.push_back(object.id());
            }
            DrawList screen;
            world.draw(screen, 1);
            for (int i = 0; i < 20; ++i) {
                const Point pixel{random.between(0, 640), random.between(0, 360)};
                std::vector<ObjectId> expected;
                for (const DrawList::Item& item : screen.items()) {
                    const Point arm{pixel.x - item.x - item.w / 2, pixel.y - item.y - item.h / 2};
                    const double turn = std::atan2(arm.y, arm.x) - item.angle;
                    const double length = std::hypot(arm.x, arm.y);
                    if (std::abs(length * std::cos(turn)) < item.w / 2 &&
                        std::abs(length * std::sin(turn)) < item.h / 2)
                        expected.insert(expected.begin(), ids[item.color.red]);
                }
                QCOMPARE(world.objectsUnder(pixel), expected);
                found += !expected.empty();
            }
        }
        QVERIFY(found > 50);
    }
};

QTEST_GUILESS_MAIN(CollisionFiltersTest)
#include "collision_filters_test.moc"
