// Layout beside Graphviz dot, and the picture of a large game beside plain QGraphicsItems.

#include <QApplication>
#include <QGraphicsItem>
#include <QGraphicsScene>
#include <QPainter>
#include <QProcess>

#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/diagram/diagram.hpp"
#include "editor/tools/layout/layout.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/generated_games.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

namespace {

constexpr QSize screen(1366, 768);
constexpr int runs = 5;

void reportWithin(const std::string& what, double seconds, double limit = 1.0 / 60) {
    report({what, milliseconds(seconds), "", "", "under " + milliseconds(limit), seconds <= limit});
}

void compareLayoutWithDot() {
    constexpr int patienceSeconds = 10;
    const Game game = test::chainWithHub(1000);
    const double ours = bestSeconds(3, [&] { layOut(game); });
    std::string graph = "digraph {";
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        if (!transition.to.empty()) graph += concat(ownerAt(game, place).id, " -> ", transition.to, ";");
    });
    QProcess dot;
    dot.start("dot", {"-Tplain"});
    if (!dot.waitForStarted())
        return report(
            {"Layout, 1,000 loops", milliseconds(ours), "dot is not installed", "", "10 times dot", false});
    bool finished = false;
    const double theirs = bestSeconds(1, [&] {
        dot.write((graph + "}").c_str());
        dot.closeWriteChannel();
        finished = dot.waitForFinished(patienceSeconds * 1000);
    });
    dot.kill();
    dot.waitForFinished();
    const std::string over = finished ? "" : "over ";
    report({"Layout, 1,000 loops", milliseconds(ours), concat("dot: ", over, milliseconds(theirs)),
            over + figure(theirs / ours, "times as fast"), "10 times", theirs / ours >= 10});
}

class View {
public:
    void repaint(QPointF centre, double zoom, const Emphasis& emphasis = {}) {
        image_.fill(theme_.background);
        QPainter painter(&image_);
        painter.translate(image_.rect().center());
        painter.scale(zoom, zoom);
        painter.translate(-centre);
        diagram.paint(painter, painter.transform().inverted().mapRect(QRectF(image_.rect())), theme_,
                      emphasis);
    }

    double fittingZoom() const {
        return std::min(screen.width() / diagram.bounds().width(),
                        screen.height() / diagram.bounds().height());
    }

    Diagram diagram;

private:
    Theme theme_ = Theme::light();
    QImage image_{screen, QImage::Format_RGB32};
};

/// A box and a name for each loop, and a straight line for each arrow, without labels or antialiasing.
double secondsOfPlainItems(const Game& game, const Diagram& diagram) {
    QGraphicsScene scene;
    const LoopIndex loops(game);
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        const QRectF box = diagram.rectOf(Place::loop(i));
        scene.addRect(box, {}, Qt::white);
        scene.addSimpleText(QString::fromStdString(game.loops[i].id))->setPos(box.topLeft());
        for (const Transition& transition : game.loops[i].transitions) {
            scene.addLine({box.center(), diagram.rectOf(Place::loop(*loops.find(transition.to))).center()});
        }
    }
    QImage image(screen, QImage::Format_RGB32);
    return bestSeconds(2, [&] {
        image.fill(Qt::white);
        QPainter painter(&image);
        scene.render(&painter);
    });
}

void measureRepaints(View& view, const Game& game, const std::string& size) {
    const QPointF centre = view.diagram.bounds().center();
    const double whole = bestSeconds(runs, [&] { view.repaint(centre, view.fittingZoom()); });
    const double plain = secondsOfPlainItems(game, view.diagram);
    report({"Drawing the whole graph" + size, milliseconds(whole), "QGraphicsItems: " + milliseconds(plain),
            figure(plain / whole, "times as fast"), "5 times", plain / whole >= 5});
    std::pair<double, double> slowest;
    for (double zoom = view.fittingZoom(); zoom < 4; zoom *= 1.15) {
        slowest = std::max(slowest, {bestSeconds(runs, [&] { view.repaint(centre, zoom); }), zoom});
    }
    reportWithin(concat("A repaint at the slowest zoom (", figure(100 * slowest.second, "%"), ")", size),
                 slowest.first);
}

void measureMove(View& view, const Game& game, std::size_t loop, const std::string& what) {
    Game moved = game;
    moved.loops.update(loop, [](Loop& dragged) { dragged.position->y += 20; });
    const QPointF centre = view.diagram.rectOf(Place::loop(loop)).center();
    const Emphasis emphasis{.selected = {Place::loop(loop)}};
    const auto secondsFrom = [&](const Game& before, const Game& after) {
        double best = 1e9;
        for (int i = 0; i < runs; ++i) {
            view.diagram.show(before);
            best = std::min(best, bestSeconds(1, [&] {
                                view.diagram.show(after);
                                view.repaint(centre, 1, emphasis);
                            }));
        }
        return best;
    };
    view.diagram.holdFrames(true);
    reportWithin("Dragging " + what, secondsFrom(game, moved));
    view.diagram.holdFrames(false);
    reportWithin("Undoing the drag of " + what, secondsFrom(moved, game));
}

void measurePicture(std::size_t loops, const std::string& size) {
    Game game = test::chainWithHub(loops);
    View view;
    const auto open = [&] {
        game = placeUnplaced(game);
        view.diagram.show(game);
    };
    reportWithin("Laying out and routing" + size, bestSeconds(1, open), 1);
    measureRepaints(view, game, size);
    measureMove(view, game, loops / 2 + 35, "a loop" + size);
    measureMove(view, game, loops - 1, "the hub" + size);
}

}  // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    measurePicture(1000, ", 1,000 loops");
    measurePicture(10'000, ", 10,000 loops");
    compareLayoutWithDot();
}
