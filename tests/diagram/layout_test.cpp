#include "editor/tools/layout/layout.hpp"

#include <random>

#include <QProcess>
#include <QRegularExpression>
#include <QTest>

#include "core/disk/game_file.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/geometry/diagram_geometry.hpp"
#include "editor/tools/layout/network_simplex.hpp"
#include "tests/diagram/flaws.hpp"
#include "tests/support/games.hpp"
#include "tests/support/generated_games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::set<std::size_t> movedLoops(const Game& before, const Game& after) {
    std::set<std::size_t> moved;
    for (std::size_t i = 0; i < before.loops.size(); ++i) {
        if (before.loops[i].position != after.loops[i].position) moved.insert(i);
    }
    return moved;
}

Transition arrowTo(const std::string& target, Verb verb = Verb::Replace) {
    return {.on = {{TriggerKind::Signal, "go"}}, .verb = verb, .to = target};
}

/// Loops `l0`, `l1` and so on, listed in a random order so that the file gives no hint.
Game gameWithArrows(std::size_t count, const std::vector<std::pair<std::size_t, std::size_t>>& arrows,
                    unsigned seed) {
    std::vector<Loop> loops;
    for (std::size_t i = 0; i < count; ++i) loops.push_back({{.id = concat("l", i)}});
    for (const auto& [from, to] : arrows) loops[from].transitions.push_back(arrowTo(concat("l", to)));
    std::shuffle(loops.begin(), loops.end(), std::mt19937(seed));
    Game game{.start = "l0"};
    for (const Loop& loop : loops) game.loops.append(loop);
    return game;
}

/// Rooms in a square, with doors to the east and to the south.
Game gridOfRooms(std::size_t side, unsigned seed) {
    std::vector<std::pair<std::size_t, std::size_t>> doors;
    for (std::size_t i = 0; i < side * side; ++i) {
        if (i % side > 0) doors.emplace_back(i - 1, i);
        if (i >= side) doors.emplace_back(i - side, i);
    }
    return gameWithArrows(side * side, doors, seed);
}

/// Each scene follows one of the few before it, and some can also be reached from a second.
Game branchingStory(std::size_t scenes, std::size_t mergeEvery, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::pair<std::size_t, std::size_t>> choices;
    for (std::size_t i = 1; i < scenes; ++i) {
        for (int way = i % mergeEvery == 0 ? 2 : 1; way > 0; --way)
            choices.emplace_back(i - 1 - random() % std::min<std::size_t>(i, 8), i);
    }
    return gameWithArrows(scenes, choices, seed);
}

/// Towns in a frame, each with a field and its own side loops outside the frame. All fields lead to a battle.
Game rolePlayingGame() {
    Game game{.start = "town0"};
    game.groups.append({{.id = "world"}});
    game.loops.append({{.id = "battle"}});
    for (int town = 0; town < 7; ++town) {
        Loop loop{
            {.id = concat("town", town), .group = "world", .transitions = {arrowTo(concat("field", town))}}};
        for (int side = 0; side < 4; ++side) {
            game.loops.append({{.id = concat("side", town, "_", side)}});
            loop.transitions.push_back(arrowTo(concat("side", town, "_", side), Verb::Push));
        }
        game.loops.append(loop);
        game.loops.append({{.id = concat("field", town),
                            .group = "world",
                            .transitions = {arrowTo("battle", Verb::Push),
                                            arrowTo(concat("town", std::min(town + 1, 6)))}}});
    }
    return game;
}

Point centreOf(const Game& game, const std::string& id) {
    return *game.loops[*LoopIndex(game).find(id)].position;
}

geometry::DiagramGeometry pictureOf(const Game& game) {
    geometry::DiagramGeometry picture;
    picture.show(game);
    return picture;
}

std::size_t crossingsIn(const Game& game) {
    using geometry::Rect;
    std::vector<Rect> horizontal;
    std::vector<Rect> vertical;
    const geometry::DiagramGeometry picture = pictureOf(game);
    for (const geometry::Arrow* arrow : picture.arrows()) {
        const geometry::Polyline& line = arrow->route.line;
        for (std::size_t i = 1; i < line.size(); ++i)
            (line[i - 1].y == line[i].y ? horizontal : vertical)
                .push_back(Rect::between(line[i - 1], line[i]));
    }
    std::set<std::pair<double, double>> crossings;
    for (const Rect& across : horizontal) {
        for (const Rect& down : vertical) {
            if (across.overlaps(down)) crossings.emplace(down.left, across.top);
        }
    }
    return crossings.size();
}

std::size_t crossingsByGraphviz(const Game& game) {
    std::string graph = "digraph {";
    for (const Loop& loop : game.loops) {
        for (const Transition& arrow : loop.transitions)
            graph += concat(loop.id, " -> ", arrow.to, " [label=go];");
    }
    QProcess dot;
    dot.start("dot", {"-v", "-Tplain"});
    dot.write((graph + "}").c_str());
    dot.closeWriteChannel();
    dot.waitForFinished();
    return QRegularExpression(R"(: (\d+) crossings)").match(dot.readAllStandardError()).captured(1).toUInt();
}

}  // namespace

class LayoutTest : public QObject {
    Q_OBJECT

    Game mario_ = layOut(caseGame("mario"));

private slots:
    void everyCaseGameFitsASmallScreenAtHalfSize() {
        for (const std::string& path : filesIn("tests/cases/games", ".loops.json")) {
            const Game game = placeUnplaced(loadGame(path));
            Diagram diagram;
            diagram.show(game);
            QCOMPARE(flawsOf(diagram, game), "");
            const double zoom = std::min(850 / diagram.bounds().width(), 560 / diagram.bounds().height());
            QVERIFY2(zoom >= 0.5, path.c_str());
        }
    }

    void randomGamesAreClearPictures_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 0; seed < 12; ++seed) QTest::addRow("%u", seed) << seed;
    }

    void randomGamesAreClearPictures() {
        QFETCH(unsigned, seed);
        Game game = layOut(tangledGame(seed));
        QCOMPARE(flawsOf(game), "");
        for (const Loop& loop : game.loops) QVERIFY(loop.position == geometry::snapped(*loop.position));
        for (std::size_t i = game.groups.size(); i-- > 0;) {
            game.groups.update(i, [](Group& group) { group.collapsed = true; });
            QCOMPARE(flawsOf(game), "");
        }
    }

    void treesAndGridsHaveNoCrossings() {
        for (unsigned seed = 0; seed < 3; ++seed) {
            QCOMPARE(crossingsIn(layOut(branchingStory(40, 100, seed))), 0U);
            QCOMPARE(crossingsIn(layOut(gridOfRooms(5, seed))), 0U);
        }
    }

    void storiesThatMergeCrossLessThanInGraphviz() {
        std::size_t ours = 0;
        std::size_t theirs = 0;
        for (unsigned seed = 0; seed < 4; ++seed) {
            const Game game = branchingStory(50, 3, seed);
            ours += crossingsIn(layOut(game));
            theirs += crossingsByGraphviz(game);
        }
        QVERIFY2(ours < theirs, concat(ours, " crossings against ", theirs).c_str());
    }

    void aGraphThatCannotBeFlatHasACrossing() {
        const Game game =
            gameWithArrows(6, {{0, 3}, {0, 4}, {0, 5}, {1, 3}, {1, 4}, {1, 5}, {2, 3}, {2, 4}, {2, 5}}, 1);
        Game distinct = layOut(game);
        // Arrows with one verb could share a trunk, and so avoid it.
        for (std::size_t i = 0; i < 6; ++i) {
            distinct.loops.update(i, [](Loop& loop) {
                for (Transition& arrow : loop.transitions)
                    arrow.verb = std::array{Verb::Replace, Verb::Push, Verb::Unwind}[loop.id.back() - '0'];
            });
        }
        QVERIFY(crossingsIn(distinct) >= 1);
    }

    void aGameReadsInOneDirection() {
        const Game game = layOut(gridOfRooms(4, 1));
        bool leadsRight = true;
        bool leadsDown = true;
        for (const Loop& loop : game.loops) {
            for (const Transition& arrow : loop.transitions) {
                leadsRight &= centreOf(game, arrow.to).x > loop.position->x;
                leadsDown &= centreOf(game, arrow.to).y > loop.position->y;
            }
        }
        QVERIFY(leadsRight || leadsDown);
    }

    void sideLoopsLieBesideTheirLoopAndAHubIsOfferedAsStubs() {
        Game game = layOut(rolePlayingGame());
        QCOMPARE(flawsOf(game), "");
        for (int town = 0; town < 7; ++town) {
            for (int side = 0; side < 4; ++side)
                QVERIFY(geometry::distance(centreOf(game, concat("town", town)),
                                           centreOf(game, concat("side", town, "_", side))) < 700);
        }
        QVERIFY(loopsWorthStubs(game) == std::vector<std::size_t>{0});
        game.loops.update(0, [](Loop& battle) { battle.asStubs = true; });
        game = layOut(game);
        QCOMPARE(crossingsIn(game), 0U);
        QVERIFY(loopsWorthStubs(game).empty());
    }

    void aCollapsedGroupGivesItsRoomBackAndTakesItAgain() {
        const Game closed = withGapClosed(mario_, 0);
        QCOMPARE(flawsOf(closed), "");
        const auto areaOf = [](const Game& game) {
            const geometry::Size size = pictureOf(game).bounds().size();
            return size.width * size.height;
        };
        Game hollow = mario_;
        hollow.groups.update(0, [](Group& group) { group.collapsed = true; });
        QVERIFY(areaOf(closed) < 0.7 * areaOf(hollow));
        QCOMPARE(flawsOf(withGroupExpanded(closed, 0)), "");
        QCOMPARE(flawsOf(withGroupExpanded(layOut(hollow), 0)), "");
        QVERIFY(withGroupExpanded(hollow, 0) == mario_);
    }

    void separationsAreSolvedAtTheLeastCost() {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::vector<layout::Separation> separations;
            for (int i = 0; i < 6; ++i) {
                const int high = 1 + int(random() % 3);
                separations.push_back({int(random() % high), high, int(random() % 3), int(random() % 5)});
            }
            const auto costOf = [&](const std::vector<int>& values) {
                int cost = 0;
                for (const auto& [low, high, gap, weight] : separations)
                    cost += values[high] - values[low] < gap ? 1000 : weight * (values[high] - values[low]);
                return cost;
            };
            int least = 1000;
            for (int i = 0; i < 7 * 7 * 7 * 7; ++i)
                least = std::min(least, costOf({i % 7, i / 7 % 7, i / 49 % 7, i / 343}));
            QCOMPARE(costOf(layout::solveSeparations(4, separations)), least);
        }
    }

    void aChainWrapsIntoFullRows() {
        std::map<double, int> rows;
        std::set<double> columns;
        for (const Loop& loop : mario_.loops) {
            if (loop.group != "stages") continue;
            ++rows[loop.position->y];
            columns.insert(loop.position->x);
        }
        QCOMPARE(rows.size(), 4U);
        QCOMPARE(columns.size(), 8U);
    }

    void aLongChainWithAHubFillsAWideScreen() {
        const Game game = layOut(chainWithHub(300));
        Diagram diagram;
        diagram.show(game);
        QCOMPARE(flawsOf(diagram, game), "");
        const double aspect = diagram.bounds().width() / diagram.bounds().height();
        QVERIFY(aspect > 1 && aspect < 3);
    }

    void layingOutAgainStraightensArrowsAndChangesNothingElse() {
        Game bent = withLoopAt(mario_, 3, {5000, 5000});
        bent.loops.update(0, [](Loop& loop) { loop.transitions[0].bend = Point{30, 40}; });
        QVERIFY(layOut(bent) == mario_);
    }

    void onlyWhatIsChosenMoves() {
        const Game piled =
            withLoopAt(withLoopAt(mario_, 33, *mario_.loops[5].position), 34, *mario_.loops[5].position);
        const Game game = layOut(piled, {Place::loop(33), Place::loop(34)});
        QVERIFY(movedLoops(piled, game) == (std::set<std::size_t>{33, 34}));
        QCOMPARE(flawsOf(game), "");
        QVERIFY(layOut(mario_, {}) == mario_);
    }

    void addingToAPlacedGameMovesNothingElse() {
        Game added = mario_;
        added.loops.append({{.id = "shop", .transitions = {{.to = "title"}}}});
        added.groups.append({{.id = "empty"}});
        const Game game = placeUnplaced(added);
        QVERIFY(movedLoops(added, game) == std::set<std::size_t>{35});
        QVERIFY(!game.groups[0].position && game.groups[1].position);
        QCOMPARE(flawsOf(game), "");
        QVERIFY(placeUnplaced(game) == game);
    }

    void nothingIsPlacedBeyondWhatAFileCanHold() {
        const Game edge = gameOf(R"("groups": [{"id": "g", "collapsed": true}], "loops": [
            {"id": "a", "group": "g", "position": [999999500, 0]}, {"id": "b", "group": "g", "position": [999999990, 0]},
            {"id": "c", "position": [1000000000, 0], "transitions": [{"on": {"key": "A"}, "do": "replace", "to": "d"}]},
            {"id": "d"}])");
        for (const Game& game : {placeUnplaced(edge), withGroupExpanded(edge, 0)}) {
            for (const Loop& loop : game.loops)
                QVERIFY(loop.position.value_or(Point{}).x <= limits::coordinate);
        }
    }

    void aFreeSpotIsNearAndFree() {
        QVERIFY(freeSpotNear(mario_, {5003, 4998}) == (Point{5000, 5000}));
        const Point taken = *mario_.loops[10].position;
        Game game = mario_;
        game.groups = {};
        game.loops.append({{.id = "added", .position = freeSpotNear(mario_, taken)}});
        QCOMPARE(flawsOf(game), "");
        QVERIFY(geometry::distance(*game.loops[35].position, taken) < 400);
    }

    void aNoteGoesAlongWithItsLoop() {
        Game game =
            gameOf(R"("loops": [{"id": "a", "position": [900, 900]}, {"id": "b", "position": [5000, 0]}])");
        game.notes.append({"About b", {5000, 80}});
        game = layOut(game);
        QVERIFY(geometry::distance(game.notes[0].position, *game.loops[1].position) < 200);
        QCOMPARE(flawsOf(game), "");
    }

    void anyDraftCanBeLaidOut() {
        QVERIFY(layOut(Game{}) == Game{});
        const Game game = layOut(gameOf(R"(
            "groups": [{"id": "g", "group": "h"}, {"id": "h", "group": "g"}, {"id": "g"}],
            "loops": [{"id": "a", "group": "g"}, {"id": "a", "group": "h"}, {"id": "b", "group": "none"}])"));
        QCOMPARE(flawsOf(game), "");
    }
};

QTEST_GUILESS_MAIN(LayoutTest)
#include "layout_test.moc"
