#include "editor/tools/layout/layout.hpp"

#include <QTest>

#include "core/disk/game_file.hpp"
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

}  // namespace

class LayoutTest : public QObject {
    Q_OBJECT

    Game mario_ = layOut(caseGame("mario"));

private slots:
    void everyCaseGameIsAClearPictureOnASmallScreen() {
        for (const std::string& path : filesIn("tests/cases/games", ".loops.json")) {
            const Game game = placeUnplaced(loadGame(path));
            Diagram diagram;
            diagram.show(game);
            QCOMPARE(flawsOf(diagram, game), "");
            const double zoom = std::min(850 / diagram.bounds().width(), 560 / diagram.bounds().height());
            QVERIFY2(zoom >= (game.loops.size() > 35 ? 0.6 : 0.7), path.c_str());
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
