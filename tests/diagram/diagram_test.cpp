#include <random>

#include <QImage>
#include <QPainter>
#include <QRegularExpression>
#include <QTest>

#include "editor/tools/geometry/node_shape.hpp"
#include "editor/tools/layout/layout.hpp"
#include "tests/diagram/flaws.hpp"
#include "tests/support/games.hpp"
#include "tests/support/generated_games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using Part = Hit::Part;

namespace {

const Place a = Place::loop(0);
const Place b = Place::loop(1);
const Place c = Place::loop(2);
const Place rooms = Place::group(0);

Game smallGame() {
    return gameOf(R"("start": "a",
        "groups": [{"id": "rooms", "transitions": [{"on": {"signal": "died"}, "do": "replace", "to": "c"}]}],
        "loops": [
          {"id": "a", "group": "rooms", "position": [0, 0], "transitions": [
            {"on": {"signal": "go"}, "do": "replace", "to": "b"}, {"on": {"key": "Q"}, "do": "quit"}]},
          {"id": "b", "group": "rooms", "position": [300, 0], "transitions": [
            {"on": {"signal": "win"}, "do": "push", "to": "c"}]},
          {"id": "c", "kind": "ending", "position": [300, 300]}])");
}

QImage imageOf(const Diagram& diagram, const Emphasis& emphasis = {}, const Theme& theme = Theme::light(),
               double zoom = 1) {
    QImage image(600, 600, QImage::Format_RGB32);
    image.fill(theme.background);
    QPainter painter(&image);
    painter.translate(150, 150);
    painter.scale(zoom, zoom);
    diagram.paint(painter, painter.transform().inverted().mapRect(QRectF(image.rect())), theme, emphasis);
    return image;
}

std::map<Place, QPainterPath> pathsOf(const Diagram& diagram, const Game& game) {
    std::map<Place, QPainterPath> paths;
    forEachTransition(game,
                      [&](const Place& place, const Transition&) { paths[place] = diagram.pathOf(place); });
    return paths;
}

bool canPickByItsLine(const Diagram& diagram, const Place& place) {
    for (int percent = 0; percent <= 100; ++percent) {
        if (diagram.hitAt(diagram.pathOf(place).pointAtPercent(percent / 100.0), 4) ==
            Hit{place, Part::Arrow})
            return true;
    }
    return false;
}

}  // namespace

class DiagramTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private slots:
    void eachPartIsHitWhereItLies() {
        Diagram diagram;
        diagram.show(smallGame());
        const auto hits = [&](QPointF point, Place place, Part part) {
            return diagram.hitAt(point, 4) == Hit{place, part};
        };
        const QRectF frame = diagram.rectOf(rooms);
        const QPainterPath arrow = diagram.pathOf(a.transitionAt(0));
        QVERIFY(hits({300, 300}, c, Part::Body));
        QVERIFY(hits({diagram.rectOf(c).right() + 4, 300}, c, Part::Edge));
        QVERIFY(hits(diagram.rectOf(a.transitionAt(1)).center(), a.transitionAt(1), Part::Label));
        QVERIFY(hits(arrow.pointAtPercent(0.2), a.transitionAt(0), Part::Arrow));
        QVERIFY(hits(arrow.currentPosition() - QPointF(4, 0), a.transitionAt(0), Part::ArrowHead));
        QVERIFY(hits(frame.topLeft() + QPointF(19, 18), rooms, Part::CollapseButton));
        QVERIFY(hits(frame.topLeft() + QPointF(200, 18), rooms, Part::Body));
        QVERIFY(hits({frame.left(), 0}, rooms, Part::Edge));
        QVERIFY(hits({150, 35}, rooms, Part::Interior));
        QVERIFY(!diagram.hitAt({-500, 0}, 4));
        QVERIFY(diagram.placesIn({290, -10, 20, 320}) == (std::vector{b, c}));
        QVERIFY(diagram.placesIn(frame) == (std::vector{a, b, rooms}));
        QVERIFY(diagram.groupAt({150, 0}, {}) == 0U && !diagram.groupAt({150, 0}, {rooms}));
        QVERIFY(diagram.rectOf(Place::loop(9)).isNull() && diagram.pathOf(a.transitionAt(1)).isEmpty());
    }

    void parallelArrowsAndSelfArrowsCanEachBePicked() {
        Game game = smallGame();
        for (const char* to : {"a", "a", "a", "a", "b", "b", "b"}) {
            game.loops.update(0, [&](Loop& loop) { loop.transitions.push_back({.to = to}); });
            game.loops.update(
                2, [&](Loop& loop) { loop.transitions.push_back({.to = *to == 'a' ? "c" : "b"}); });
        }
        Diagram diagram;
        diagram.show(game);
        QCOMPARE(flawsOf(diagram, game), "");
        for (const auto& [place, path] : pathsOf(diagram, game))
            QVERIFY(path.isEmpty() || canPickByItsLine(diagram, place));
    }

    void ofArrowsOnOneTrunkThePreferredIsHit() {
        const Game game = gameOf(R"("loops": [
            {"id": "a", "position": [0, 0], "transitions": [{"do": "push", "to": "c"}]},
            {"id": "b", "position": [200, 120], "transitions": [{"do": "push", "to": "c"}]},
            {"id": "c", "position": [900, 0]}])");
        Diagram diagram;
        diagram.show(game);
        const QPointF tip = diagram.pathOf(a.transitionAt(0)).currentPosition();
        QCOMPARE(diagram.pathOf(b.transitionAt(0)).currentPosition(), tip);
        for (const Place& place : {a.transitionAt(0), b.transitionAt(0)}) {
            QVERIFY(diagram.hitAt(tip - QPointF(4, 0), 4, {place}) == (Hit{place, Part::ArrowHead}));
        }
    }

    void aBentArrowPassesItsPoint() {
        Game game = smallGame();
        game.loops.update(0, [](Loop& loop) { loop.transitions[0].bend = Point{0, 150}; });
        Diagram diagram;
        diagram.show(game);
        QCOMPARE(diagram.hitAt({150, 150}, 1).value().place, a.transitionAt(0));
        QCOMPARE(flawsOf(diagram, game), "");
    }

    void aCollapsedGroupStandsForWhatItHides() {
        Game game = smallGame();
        game.groups.update(0, [](Group& group) { group.collapsed = true; });
        Diagram diagram;
        diagram.show(smallGame());
        diagram.show(game);
        QVERIFY(diagram.isHidden(a) && diagram.isHidden(a.transitionAt(0)) &&
                !diagram.isHidden(b.transitionAt(0)));
        QCOMPARE(diagram.rectOf(a), diagram.rectOf(rooms));
        QCOMPARE(flawsOf(diagram, game), "");
    }

    void aHeldFrameLetsALoopOutButFollowsThemAll() {
        Diagram diagram;
        diagram.show(smallGame());
        const QRectF frame = diagram.rectOf(rooms);
        diagram.holdFrames(true);
        diagram.show(withLoopAt(withLoopAt(smallGame(), 0, {0, -50}), 1, {300, -50}));
        QCOMPARE(diagram.rectOf(rooms), frame.translated(0, -50));
        diagram.show(withLoopAt(withLoopAt(smallGame(), 0, {0, -50}), 1, {900, -50}));
        QCOMPARE(diagram.rectOf(rooms), frame.translated(0, -50));
        diagram.holdFrames(false);
        QVERIFY(diagram.rectOf(rooms).contains(diagram.rectOf(b)));
    }

    void aDragDisturbsOnlyItsOwnArrowsAndUndoRestoresThePicture() {
        const Game game = layOut(caseGame("mario"));
        Diagram diagram;
        diagram.show(game);
        const auto before = pathsOf(diagram, game);
        diagram.holdFrames(true);
        const Point from = *game.loops[34].position;
        for (double step = 1; step < 20; ++step) {
            diagram.show(withLoopAt(game, 34, {from.x - 10 * step, from.y}));
            const auto now = pathsOf(diagram, game);
            for (std::size_t i = 1; i < 32; ++i)
                QCOMPARE(now.at(Place::loop(i).transitionAt(0)), before.at(Place::loop(i).transitionAt(0)));
        }
        diagram.holdFrames(false);
        diagram.show(game);
        QVERIFY(pathsOf(diagram, game) == before);
    }

    void anEditMovesOnlyTheArrowsThatItTouches() {
        const Game game = layOut(caseGame("mario"));
        Diagram diagram;
        diagram.show(game);
        const auto before = pathsOf(diagram, game);
        Game edited = game;
        edited.loops.update(2, [](Loop& loop) { loop.transitions[0].label = "win"; });
        edited.loops.update(9, [&](Loop& loop) { loop.transitions.push_back({.to = game.loops[20].id}); });
        diagram.show(edited);
        QVERIFY(pathsOf(diagram, game) == before);
        QCOMPARE(flawsOf(diagram, edited), "");
    }

    void aStubStaysAtItsSource() {
        Game game = withLoopAt(smallGame(), 2, {5000, 5000});
        game.loops.update(2, [](Loop& loop) { loop.asStubs = true; });
        Diagram diagram;
        diagram.show(game);
        QCOMPARE(flawsOf(diagram, game), "");
        QVERIFY(diagram.pathOf(b.transitionAt(0)).length() < 100);
        const QRectF stub = diagram.rectOf(b.transitionAt(0));
        game.loops.update(2, [](Loop& loop) { loop.label = "A much longer name"; });
        diagram.show(game);
        QVERIFY(diagram.rectOf(b.transitionAt(0)).width() > stub.width());
    }

    void aLabelLiesWhereItWasSlid() {
        Game game = withLoopAt(smallGame(), 1, {1000, 0});
        Diagram diagram;
        for (const double share : {0.2, 0.9}) {
            game.loops.update(0, [&](Loop& loop) { loop.transitions[0].labelAt = share; });
            diagram.show(game);
            QVERIFY(
                std::abs(diagram.shareAlong(a.transitionAt(0), diagram.rectOf(a.transitionAt(0)).center()) -
                         share) < 0.02);
        }
    }

    void aLongListOfTagsFolds() {
        Game game = smallGame();
        game.loops.update(2, [](Loop& loop) { loop.transitions.assign(30, {.verb = Verb::Stay}); });
        Diagram diagram;
        diagram.show(game);
        QVERIFY(diagram.rectOf(c).height() < 140);
        QVERIFY(!diagram.isHidden(c.transitionAt(2)) && diagram.isHidden(c.transitionAt(29)));
        QVERIFY(diagram.rectOf(c).contains(diagram.rectOf(c.transitionAt(29))));
    }

    void aWordIsNeverBrokenAndARepeatedNameIsLeftOut() {
        const Loop target{{.id = "Options"}};
        const std::string word = "Supercalifragilisticexpialidocious";
        QCOMPARE(geometry::labelOf({.label = word + " day"}, &target, false).full.lines.front(), word);
        for (const Trigger& trigger :
             {Trigger{TriggerKind::Choice, "Options"}, {TriggerKind::Signal, "to Options"}})
            QVERIFY(geometry::labelOf({.on = {trigger}}, &target, false).full.lines.empty());
    }

    void zoomingOutDropsRulesThenLabelsButNeverNames() {
        // Each edit keeps the text's width, so that only the text itself can change the picture.
        const auto shows = [](double zoom, auto&& edit, const Emphasis& emphasis = {}) {
            std::vector<QImage> images;
            for (const char* text : {"dog", "god"}) {
                Game game = smallGame();
                game.loops.update(0, [&](Loop& loop) { edit(loop, text); });
                Diagram diagram;
                diagram.show(game);
                images.push_back(imageOf(diagram, emphasis, Theme::light(), zoom));
            }
            return images[0] != images[1];
        };
        const auto rule = [](Loop& loop, const char* text) { loop.transitions[0].guard = text; };
        const auto label = [](Loop& loop, const char* text) { loop.transitions[0].on[0].text = text; };
        const auto name = [](Loop& loop, const char* text) { loop.label = text; };
        QVERIFY(shows(1, rule) && !shows(0.5, rule) && !shows(1, rule, {.hidesConditions = true}));
        QVERIFY(shows(0.5, label) && !shows(0.3, label));
        QVERIFY(shows(0.3, name) && shows(0.15, name));
    }

    void loopsPlacedByHandAreRoutedRound() {
        for (unsigned seed = 1; seed < 30; seed += 2) {
            std::mt19937 random(seed);
            Game game = tangledGame(seed);
            game.groups = {};
            game.notes = {};
            for (std::size_t i = 0; i < game.loops.size(); ++i) {
                game = withLoopAt(game, i,
                                  {double(i % 4 * 330 + random() % 73),
                                   std::floor(double(i) / 4) * 290 + double(random() % 73)});
            }
            QCOMPARE(flawsOf(game), "");
        }
    }

    void aLargeGameStaysClearThroughEdits() {
        Game game = chainWithHub(150);
        game.loops.eraseIf([](const Loop& loop) { return loop.id == "hub"; });
        game.groups = {};
        for (std::size_t i = 0; i < game.loops.size(); ++i) {
            game.loops.update(i, [&](Loop& loop) { loop.transitions.erase(loop.transitions.begin() + 1); });
            game = withLoopAt(game, i, {double(i % 15 * 260), std::floor(double(i) / 15) * 200});
        }
        Diagram diagram;
        std::vector<Game> history;
        std::mt19937 random(1);
        for (int edit = 0; edit < 20; ++edit) {
            history.push_back(game);
            const std::size_t i = random() % game.loops.size();
            const Loop loop = game.loops[i];
            const Point spot = freeSpotNear(game, {loop.position->x + 130, loop.position->y + 100});
            switch (edit % 4) {
                case 0: game = withLoopAt(game, i, spot); break;
                case 1: game.loops.eraseIf([&](const Loop& other) { return other.id == loop.id; }); break;
                case 2:
                    game.loops.append({{.id = "new", .position = spot, .transitions = {{.to = loop.id}}}});
                    break;
                default:
                    game.loops.update(
                        i, [](Loop& edited) { edited.transitions.push_back({.verb = Verb::Exit}); });
            }
            diagram.show(game);
            QCOMPARE(flawsOf(diagram, game), "");
        }
        for (; !history.empty(); history.pop_back()) {
            diagram.show(history.back());
            QCOMPARE(flawsOf(diagram, history.back()), "");
        }
    }

    void theArrowsOfAHubFollowIt() {
        Game game = chainWithHub(130);
        const std::size_t hub = game.loops.size() - 1;
        game.groups = {};
        for (std::size_t i = 0; i < hub; ++i) {
            game = withLoopAt(game, i, {double(i % 13 * 400), std::floor(double(i) / 13) * 300});
            if (i % 3 == 0)
                game.loops.update(hub,
                                  [&](Loop& loop) { loop.transitions.push_back({.to = game.loops[i].id}); });
        }
        Diagram diagram;
        for (const Point spot : {Point{-900, 3500}, {-880, 3520}, {2200, 3500}, {6000, -700}, {-900, 3500}}) {
            game = withLoopAt(game, hub, spot);
            diagram.show(game);
            // The lanes are the clearest ways, which need not be clear.
            QCOMPARE(flawsOf(diagram, game).remove(QRegularExpression(".* runs through .*\n")), "");
            forEachTransition(game, [&](const Place& place, const Transition&) {
                const QPainterPath path = diagram.pathOf(place);
                QVERIFY(QPainterPathStroker(QPen(Qt::black, 12))
                            .createStroke(path)
                            .intersects(diagram.rectOf(place)));
            });
        }
    }

    void anyDraftIsShown() {
        Game game = chainWithHub(1000);  // All in one spot, for want of positions.
        game.loops.append({{.id = "far",
                            .label = "<b>x</b>\n\xff",
                            .position = Point{1e9, -1e9},
                            .transitions = {{.to = "hub"}, {.to = "far", .bend = Point{-1e9, 1e9}}, {}}}});
        Diagram diagram;
        diagram.show(game);
        QVERIFY(diagram.bounds().contains(1e9, -1e9));
        QVERIFY(imageOf(diagram) != imageOf(Diagram()));
        diagram.show({});
        QVERIFY(diagram.bounds().isNull());
    }

    void aLoopHasItsKindsColourInBothThemes() {
        Diagram diagram;
        diagram.show(smallGame());
        const QPoint inside = (diagram.rectOf(c).topLeft() + QPointF(160, 155)).toPoint();
        for (const Theme& theme : {Theme::light(), Theme::dark()}) {
            QCOMPARE(imageOf(diagram, {}, theme).pixelColor(inside), theme.fillOf(LoopKind::Ending));
        }
    }

    void farOutEveryLoopIsStillPainted() {
        const Game game = layOut(chainWithHub(400));
        Diagram diagram;
        diagram.show(game);
        const QImage image = imageOf(diagram, {}, Theme::light(), 0.05);
        for (const Loop& loop : game.loops) {
            const QPoint pixel(int(150 + loop.position->x * 0.05), int(150 + loop.position->y * 0.05));
            if (loop.id != game.start) QVERIFY(image.pixelColor(pixel) != Theme::light().frame.fill);
        }
    }

    void everySignAndEmphasisLooksDifferent() {
        const Place arrow = a.transitionAt(0);
        std::vector<QImage> images;
        Diagram diagram;
        const auto isNew = [&](const Emphasis& emphasis) {
            images.push_back(imageOf(diagram, emphasis));
            return std::ranges::count(images, images.back()) == 1;
        };
        const auto showsAnew = [&](auto&& edit) {
            Game game = smallGame();
            game.loops.update(1, edit);
            diagram.show(game);
            return isNew({});
        };
        QVERIFY(showsAnew([](Loop& loop) { loop.home = true; }) &&
                showsAnew([](Loop& loop) { loop.overlay = true; }));
        QVERIFY(showsAnew([](Loop& loop) { loop.script = "b.lua"; }) &&
                showsAnew([](Loop& loop) { loop.body = "B"; }));
        QVERIFY(showsAnew([](Loop& loop) { loop.timing.mode = TimingMode::Event; }));
        for (const Verb verb : {Verb::Replace, Verb::Unwind, Verb::Exit, Verb::Quit, Verb::Push}) {
            QVERIFY(showsAnew([&](Loop& loop) { loop.transitions[0].verb = verb; }));
        }
        for (const TriggerKind kind : {TriggerKind::Choice, TriggerKind::Key}) {
            QVERIFY(showsAnew([&](Loop& loop) { loop.transitions[0].on[0].kind = kind; }));
        }
        Game coloured = smallGame();
        coloured.groups.update(0, [](Group& group) { group.frameColour = FrameColour::Teal; });
        diagram.show(coloured);
        QVERIFY(isNew({}));
        diagram.show(smallGame());
        const std::vector<Emphasis> all{{.selected = {a}, .dimsTheRest = true},
                                        {.incoming = {arrow}},
                                        {.readers = {arrow}},
                                        {.selected = {a}},
                                        {.selected = {arrow}},
                                        {.selected = {rooms}},
                                        {.selected = {a.transitionAt(1)}},
                                        {.hovered = a},
                                        {.hovered = arrow},
                                        {.dropGroup = 0},
                                        {.stack = {0, 1}},
                                        {.stack = {1, 0}},
                                        {.fired = {arrow}},
                                        {.related = {arrow}},
                                        {.related = {a}},
                                        {.shadowed = {arrow}},
                                        {.problems = {{a, true}}},
                                        {.problems = {{a, false}}},
                                        {.path = {arrow}},
                                        {.blamed = arrow}};
        for (const Emphasis& emphasis : all) QVERIFY(isNew(emphasis));
        QVERIFY(!isNew({.selected = {Place::loop(9), a.transitionAt(9), Place{}}, .stack = {9}}));
    }
};

QTEST_MAIN(DiagramTest)
#include "diagram_test.moc"
