#include "core/world/physics.hpp"

#include <cmath>
#include <random>

#include <QTest>

#include "core/world/simulation.hpp"

using namespace loopgraph;

namespace {

constexpr double dt = 1.0 / 60;

struct Touches final : Behaviour {
    void touch(Object& self, Object& other) override { pairs.emplace_back(self.id(), other.id()); }
    std::vector<std::pair<ObjectId, ObjectId>> pairs;
};

struct Yard : Simulation {
    Yard() : Simulation(640, 360) {}

    void step(int count = 1) {
        for (; count > 0; --count) {
            touches->pairs.clear();
            beginUpdate();
            simulate(dt);
            endUpdate(dt);
        }
    }
    Object& solid(const Box& box) {
        Object& object = spawn(box);
        setSolid(object);
        return object;
    }
    Object& faller(const Box& box) {
        Object& object = spawn(box);
        object.ay = 900;
        return object;
    }
    /// Of 10 by 10: `#` is solid, and `-` one-way.
    TileMap& tiles(const std::vector<std::string_view>& rows) {
        TileMap& map = addTileMap(10, 10);
        map.define('#', {.solid = true});
        map.define('-', {.solid = true, .oneWay = true});
        for (std::size_t row = 0; row < rows.size(); ++row) map.setRow({0, static_cast<int>(row)}, rows[row]);
        return map;
    }
    void feel(Object& object) { setBehaviour(object, touches, {.touch = true}); }

    std::shared_ptr<Touches> touches = std::make_shared<Touches>();
};

class Dice {
public:
    explicit Dice(unsigned seed) : bits_(seed) {}
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_()) / 0x1p32;
    }
    Box box(double longestSide) {
        return {between(0, 400), between(0, 400), between(0.5, longestSide), between(0.5, longestSide)};
    }
    /// From a crawl to many screens a step.
    void hurl(Object& object) {
        const double speed = std::pow(10, between(1, 5.5));
        object.vx = between(-speed, speed);
        object.vy = between(-speed, speed);
    }

private:
    std::mt19937 bits_;
};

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

bool isNear(double a, double b) {
    return std::abs(a - b) < 1e-5;
}

}  // namespace

class PhysicsTest : public QObject {
    Q_OBJECT

private slots:
    void addsAccelerationAndThenVelocity() {
        for (const bool hasWall : {false, true}) {
            Yard yard;
            if (hasWall) yard.solid({900, 900, 1, 1});
            Object& ball = yard.faller({0, 0, 1, 1});
            ball.vx = 60;
            yard.step(2);
            QCOMPARE(ball.x, 2.0);
            QCOMPARE(ball.y, 0.75);
            QCOMPARE(ball.vy, 30.0);
        }
    }

    void stopsAtAThinWallAtAnySpeed() {
        for (const double speed : {6e3, 1e5, 1e12}) {
            Yard yard;
            const Object& wall = yard.solid({100, 0, 0.01, 100});
            Object& shot = yard.spawn({0, 40, 10, 10});
            shot.vx = speed;
            yard.feel(shot);
            yard.step();
            QCOMPARE(shot.x, 90.0);
            QCOMPARE(shot.vx, 0.0);
            QVERIFY(shot.blocked == Sides{.right = true});
            QVERIFY((yard.touches->pairs == std::vector{std::pair(shot.id(), wall.id())}));
            yard.step();
            QVERIFY(shot.blocked == Sides{} && yard.touches->pairs.empty());
        }
    }

    void slidesOverTheSeamsOfFloorsAndWalls() {
        Yard yard;
        yard.tiles({"         #", "         #", "         #", "         #", "##########"}).origin = {0.1,
                                                                                                     0.7};
        Object& walker = yard.faller({0.1, 30.7, 10, 10});
        Object& climber = yard.spawn({80.1, 0.7, 10, 10});
        for (int step = 1; step <= 30; ++step) {
            walker.vx = climber.vx = 120;
            climber.vy = 60;
            yard.step();
            QVERIFY(walker.blocked == Sides{.down = true} && isNear(walker.x, 0.1 + 2 * step));
            QVERIFY(climber.blocked.right && isNear(climber.y, 0.7 + step));
        }
    }

    void jumpsThroughAOneWayTileAndLandsOnIt() {
        Yard yard;
        yard.tiles({"---"});
        Object& hero = yard.faller({5, 20, 8, 8});
        hero.vy = -300;
        yard.step(120);
        QCOMPARE(hero.y, -8.0);
        QVERIFY(hero.blocked.down);
    }

    void ridesAPlatformWhicheverWayItGoes() {
        for (const Point velocity : {Point{50, 0}, Point{-30, -400}, Point{20, 400}}) {
            Yard yard;
            const Object& hero = yard.faller({10, 90, 10, 10});
            Object& lift = yard.solid({0, 100, 40, 5});
            yard.step();
            lift.vx = velocity.x;
            lift.vy = velocity.y;
            for (int step = 0; step < 60; ++step) {
                yard.step();
                QVERIFY(hero.blocked.down && hero.ground == lift.id());
                QVERIFY(isNear(hero.x - lift.x, 10) && isNear(hero.box().bottom(), lift.y));
            }
        }
    }

    void aMovingSolidPushesButNotThroughAWall() {
        Yard yard;
        const Object& crate = yard.spawn({50, 0, 10, 10});
        Object& ram = yard.solid({0, 0, 1, 10});
        ram.vx = 6000;
        yard.solid({150, 0, 1, 10});
        yard.step();
        QCOMPARE(crate.x, 101.0);
        QVERIFY(crate.blocked.left);
        yard.step();
        QCOMPARE(crate.x, 140.0);
        QVERIFY((crate.blocked == Sides{.left = true, .right = true}));
    }

    void ghostsPassAndWhatIsInsideGetsOut() {
        Yard yard;
        yard.solid({10, 0, 10, 10});
        Object& ghost = yard.spawn({0, 0, 5, 5});
        Object& buried = yard.spawn({12, 0, 5, 5});
        ghost.ghost = true;
        ghost.vx = buried.vx = 60;
        yard.step(30);
        QVERIFY(isNear(ghost.x, 30) && isNear(buried.x, 42));
    }

    void forgetsTheGroundThatIsRemoved() {
        Yard yard;
        Object& floor = yard.solid({0, 10, 10, 10});
        const Object& hero = yard.faller({0, 0, 10, 10});
        yard.step();
        yard.remove(floor);
        yard.step();
        QVERIFY(!hero.blocked.down && hero.ground == ObjectId::None && hero.y > 0);
    }

    void numbersThatAreNoneHarmNoOtherObject() {
        Yard yard;
        yard.tiles({"", "###"});
        const Object& hero = yard.faller({0, 0, 10, 10});
        for (const double odd : {std::nan(""), HUGE_VAL, -HUGE_VAL, 1e308, -1e308}) {
            for (double Object::*field : {&Object::x, &Object::w, &Object::vy, &Object::ax}) {
                Object& object = yard.solid({-1e6, -1e6, 5, 5});
                object.*field = odd;
                yard.feel(object);
            }
        }
        yard.step(3);
        DrawList screen;
        yard.draw(screen, 0.5);
        QCOMPARE(hero.y, 0.0);
    }

    void movesAsThePlainWayDoes() {
        int blocks = 0;
        for (unsigned seed = 0; seed < 200; ++seed) {
            Dice dice(seed);
            Yard yard;
            std::vector<Box> walls;
            std::vector<Object*> movers;
            for (unsigned i = 0; i < seed % 60; ++i) walls.push_back(yard.solid(dice.box(60)).box());
            for (int i = 0; i < 10; ++i) movers.push_back(&yard.spawn(dice.box(20)));
            for (int step = 0; step < 10; ++step) {
                std::vector<Box> expected;
                for (Object* mover : movers) {
                    if (std::abs(mover->x) + std::abs(mover->y) > 900) mover->teleport({200, 200});
                    dice.hurl(*mover);
                    expected.push_back(slidePlainly(mover->box(), {mover->vx * dt, mover->vy * dt}, walls));
                }
                yard.step();
                for (std::size_t i = 0; i < movers.size(); ++i) {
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
            Dice dice(seed);
            Yard tiled;
            Yard built;
            TileMap& map = tiled.tiles({});
            for (int i = 0; i < 600; ++i) {
                const Cell cell = map.cellAt({dice.between(-400, 400), dice.between(-400, 400)});
                map.set(cell, '#');
                built.solid(map.boxOf(cell));
            }
            Object& one = tiled.faller({0, 0, 10, 10});
            Object& other = built.faller({0, 0, 10, 10});
            for (int step = 0; step < 100; ++step) {
                if (std::abs(one.x) + std::abs(one.y) > 900) one.teleport({});
                dice.hurl(one);
                std::tie(other.x, other.y, other.vx, other.vy) = std::tie(one.x, one.y, one.vx, one.vy);
                tiled.step();
                built.step();
                QVERIFY(one.box() == other.box() && one.blocked == other.blocked);
            }
        }
    }

    void touchesArePairsThatOverlapInTheOrderOfSpawning() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            Yard yard;
            std::vector<Object*> all;
            for (int i = 0; i < 80; ++i) {
                all.push_back(&yard.spawn(dice.box(i % 20 == 0 ? 300 : 40)));
                if (dice.between(0, 100) <= seed) yard.feel(*all.back());
            }
            yard.step();
            std::vector<std::pair<ObjectId, ObjectId>> expected;
            for (auto a = all.begin(); a != all.end(); ++a) {
                for (auto b = a + 1; b != all.end(); ++b) {
                    if (!(*a)->box().overlaps((*b)->box())) continue;
                    if ((*a)->hooks().touch) expected.emplace_back((*a)->id(), (*b)->id());
                    if ((*b)->hooks().touch) expected.emplace_back((*b)->id(), (*a)->id());
                }
            }
            QVERIFY(yard.touches->pairs == expected);
        }
    }

    void nothingLeavesAClosedRoom() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            Dice dice(seed);
            Yard yard;
            for (const Box& wall :
                 {Box{-1, -1, 502, 1}, {-1, 500, 502, 1}, {-1, 0, 1, 500}, {500, 0, 1, 500}})
                yard.solid(wall);
            std::vector<Object*> movers;
            for (int i = 0; i < 30; ++i)
                movers.push_back(i % 4 == 0 ? &yard.solid(dice.box(90)) : &yard.faller(dice.box(20)));
            for (int step = 0; step < 200; ++step) {
                dice.hurl(*movers[step % movers.size()]);
                yard.step();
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
        QVERIFY(map.bytes() < 4000);
        for (const Cell cell : found) map.set(cell, ' ');
        map.set({-1, -1}, ' ');
        QCOMPARE(map.bytes(), 0U);
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, map.setRow({}, "é"));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, map.set({INT_MAX, 0}, 'a'));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, TileGrid(0, 8));
    }

    void refusesAHeapThatWouldTakeTooLong() {
        Yard yard;
        for (int i = 0; i < 40'000; ++i) yard.solid({0, 0, 10, 10}).vx = 1;
        QVERIFY_THROWS_EXCEPTION(std::length_error, yard.step());
    }

    void findsObjectsByPlaceAndId() {
        Yard yard;
        yard.tiles({"     #"});
        const ObjectId first = yard.spawn({0, 0, 10, 10}).id();
        const ObjectId second = yard.solid({5, 5, 10, 10}).id();
        QVERIFY((yard.objectsAt({7, 7}) == std::vector{first, second}));
        QVERIFY(yard.objectsIn({10, 0, 20, 20}) == std::vector{second});
        QVERIFY(yard.isSolidIn({0, 0, 6, 6}) && !yard.isSolidIn({0, 0, 6, 6}, second));
        QVERIFY(yard.isSolidIn({45, 0, 6, 6}) && !yard.isSolidIn({44, 0, 6, 6}));
        yard.remove(*yard.find(first));
        yard.step();
        const ObjectId third = yard.spawn({}).id();
        QVERIFY(!yard.find(first) && (yard.objects() == std::vector{second, third}));
    }
};

QTEST_APPLESS_MAIN(PhysicsTest)
#include "physics_test.moc"
