// Panning the real canvas over a storyboard in which each loop has an image of its own.

#include <algorithm>
#include <vector>

#include <QApplication>
#include <QPainter>
#include <QTemporaryDir>
#include <QThread>

#include "core/model/text.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/tools/layout/layout.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/generated_games.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

namespace {

constexpr std::size_t loopCount = 1000;

Game illustratedGame(const QTemporaryDir& folder) {
    Game game = test::chainWithHub(loopCount);
    game.storyboard = true;
    QImage image(1280, 720, QImage::Format_RGB32);
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        const std::string name = concat(i, ".jpg");
        image.fill(QColor::fromHsv(int(i * 37 % 360), 120, 200));
        QPainter(&image).fillRect(int(i), 200, 300, 400, Qt::darkGray);
        image.save(folder.filePath(QString::fromStdString(name)));
        game.loops.update(i, [&](Loop& loop) {
            loop.image = name;
            loop.lines = {
                {.who = "Smith", .text = concat("We have been in ", i, " rooms, and found nothing.")}};
        });
    }
    return layOut(game);
}

/// The time within which nine of ten frames are painted.
double panOnce(Canvas& canvas) {
    std::vector<double> seconds;
    for (int i = 0; i < 60; ++i) {
        seconds.push_back(bestSeconds(1, [&] {
            canvas.setCamera(canvas.camera().panned(QPointF(7, 3) * (i < 30 ? 1 : -1)));
            QApplication::processEvents();
        }));
    }
    std::ranges::sort(seconds);
    return seconds[seconds.size() * 9 / 10];
}

}  // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QTemporaryDir folder;
    Document document;
    Canvas canvas(document);
    canvas.resize(1280, 800);
    canvas.show();
    document.reset(illustratedGame(folder), folder.filePath("game.loops.json"));
    double whileLoading = 0;
    double loaded = 0;
    qsizetype bytes = 0;
    for (canvas.fit(); canvas.camera().zoom < 1.5;) {
        whileLoading = std::max(whileLoading, panOnce(canvas));
        for (; !canvas.thumbnails().isIdle(); QThread::msleep(1)) QApplication::processEvents();
        loaded = std::max(loaded, panOnce(canvas));
        bytes = std::max(bytes, canvas.thumbnails().bytesInUse());
        canvas.setCamera(canvas.camera().zoomed(1.4, canvas.rect().center()));
    }
    report({"Panning a storyboard at the slowest zoom, 1,000 loops and images", milliseconds(loaded), "",
            concat(milliseconds(whileLoading), " while they load; ",
                   figure(double(bytes) / 1e6, "MB of thumbnails")),
            "16.7 ms", std::max(loaded, whileLoading) <= 1.0 / 60});
}
