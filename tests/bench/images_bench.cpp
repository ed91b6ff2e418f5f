// A game of 200 full-screen images in the player's widget: how soon a new loop is seen, and in how much
// memory.

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <vector>

#include <QApplication>
#include <QPainter>
#include <QTest>

#include <unistd.h>

#include "core/disk/game_file.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "core/session/session.hpp"
#include "player/game_view.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;
using bench::figure;
using bench::milliseconds;

namespace {

constexpr int loopCount = 200;
constexpr QSize imageSize(1920, 1080);
/// How long a hasty reader stays in a loop.
constexpr int pauseMilliseconds = 150;

double residentMegabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(::getpagesize()) / (1 << 20);
}

std::string writeStory(const test::ScratchFolder& folder) {
    QImage image(imageSize, QImage::Format_RGB32);
    QConicalGradient gradient(image.rect().center(), 0);
    gradient.setStops({{0, Qt::darkBlue}, {0.4, Qt::yellow}, {0.7, Qt::darkGreen}, {1, Qt::red}});
    QPainter(&image).fillRect(image.rect(), gradient);
    image.save(QString::fromStdString(folder.path("0.png")));
    std::vector<std::string> loops;
    for (int i = 0; i < loopCount; ++i) {
        if (i > 0) std::filesystem::copy_file(folder.path("0.png"), folder.path(concat(i, ".png")));
        loops.push_back(concat(R"({"id": "l)", i, R"(", "image": ")", i,
                               R"(.png", "lines": [{"text": "Scene )", i,
                               R"("}], "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "l)",
                               (i + 1) % loopCount, R"("}]})"));
    }
    return folder.write(
        "story.loops.json",
        concat(
            R"({"format": "loopgraph", "version": 2, "start": "l0", "timing": {"mode": "event"}, "loops": [)",
            join(loops, ","), "]}"));
}

void measureLoopChanges(const std::string& path) {
    GameView view;
    view.resize(1280, 720);
    view.show();
    view.play(std::make_shared<Session>(loadForPlaying(path, writeToStandardError)));
    QTest::qWait(1000);
    const double before = residentMegabytes();
    double most = before;
    std::vector<double> seconds;
    for (int i = 1; i < loopCount; ++i) {
        QEventLoop untilShown;
        QObject::connect(&view, &GameView::frameSwapped, &untilShown, [&] {
            if (view.scene().layers.back().card.image == concat(i, ".png")) untilShown.quit();
        });
        seconds.push_back(bench::bestSeconds(1, [&] {
            QTest::keyClick(&view, Qt::Key_Return);
            untilShown.exec();
        }));
        QTest::qWait(pauseMilliseconds);
        most = std::max(most, residentMegabytes());
    }
    const double repainting = bench::bestSeconds(20, [&] {
        QEventLoop untilShown;
        QObject::connect(&view, &GameView::frameSwapped, &untilShown, &QEventLoop::quit);
        view.update();
        untilShown.exec();
    });
    std::ranges::sort(seconds);
    const double median = seconds[seconds.size() / 2];
    bench::report({"Changing loop among 200 images of 1920 × 1080, key to picture, median",
                   milliseconds(median), "painting the same picture again: " + milliseconds(repainting),
                   "slowest " + milliseconds(seconds.back()), "two frames (33 ms)", median < 2.0 / 60});
    const double each = 4.0 * imageSize.width() * imageSize.height() / (1 << 20);
    bench::report({"Memory gained over those 200 loops", figure(most - before, "MB"),
                   "all decoded: " + figure(each * loopCount, "MB"), figure((most - before) / each, "images"),
                   "under 150 MB", most - before < 150});
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const test::ScratchFolder folder;
    const std::string path = writeStory(folder);
    const Game game = loadGame(path);
    const auto check = [&] { findProblems(game, GameFolder(path)); };
    const double first = bench::bestSeconds(1, check);
    const double again = bench::bestSeconds(5, check);
    measureLoopChanges(path);
    bench::report({"Finding the problems of that game again, as after a keystroke", milliseconds(again),
                   "the first time: " + milliseconds(first), figure(first / again, "× as fast"),
                   "within a frame (16 ms)", again < 0.016});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
