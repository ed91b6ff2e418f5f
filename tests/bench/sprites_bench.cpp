// The player's window with 10,000 moving sprites, beside LÖVE's.

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include <QElapsedTimer>
#include <QFile>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QJsonValue>
#include <QPixmap>
#include <QScreen>

#include <sys/resource.h>

#include "tests/bench/report.hpp"
#include "tests/bench/swarm.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;
using bench::figure;
using bench::outputOf;
using bench::swarmPath;

namespace {

QString playerPath() {
    return QString::fromStdString(test::programPath("loopgraph-player"));
}

struct Showing {
    double firstFrame = HUGE_VAL;
    double framesASecond = 0;
    double megabytes = HUGE_VAL;
};

double peakMegabytesOf(const QProcess& process) {
    QFile status(QString("/proc/%1/status").arg(process.processId()));
    if (!status.open(QFile::ReadOnly)) throw std::runtime_error("A program has ended too soon.");
    const QByteArray text = status.readAll();
    return text.mid(text.indexOf("VmHWM:")).simplified().split(' ').value(1).toDouble() / 1024;
}

/// Runs the program once, and keeps the best of each figure. The first frame is seen from outside.
void watch(const QString& program, const QStringList& arguments, Showing& best) {
    const auto isShown = [] {
        return QGuiApplication::primaryScreen()->grabWindow(0, 1000, 700, 1, 1).toImage().pixel(0, 0) ==
               qRgb(0, 0, 128);
    };
    QProcess process;
    QElapsedTimer clock;
    clock.start();
    process.start(program, arguments);
    while (!isShown()) {
        if (process.waitForFinished(2) || process.state() == QProcess::NotRunning) {
            outputOf(process);
            throw std::runtime_error(program.toStdString() + " has shown nothing.");
        }
    }
    best.firstFrame = std::min(best.firstFrame, static_cast<double>(clock.nsecsElapsed()) / 1e9);
    process.waitForFinished(1000);
    best.megabytes = std::min(best.megabytes, peakMegabytesOf(process));
    const QJsonDocument stats = QJsonDocument::fromJson(outputOf(process));
    best.framesASecond =
        std::max(best.framesASecond, (stats["frames"].toDouble() - 1) / stats["seconds"].toDouble());
}

double processorSecondsOfChildren() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// Of all the program's threads. A run that ends at its first frame is subtracted, and with it the start.
/// Frames a second would not do, as the player draws a light scene no faster than the display refreshes.
double processorSecondsAFrame(const QString& program, const QStringList& arguments) {
    const auto runFor = [&](const char* seconds) {
        const double before = processorSecondsOfChildren();
        QProcess process;
        process.start(program, arguments + QStringList{seconds});
        const double frames = QJsonDocument::fromJson(outputOf(process))["frames"].toDouble();
        return std::pair(processorSecondsOfChildren() - before, frames);
    };
    const auto [start, firstFrames] = runFor("0");
    const auto [whole, frames] = runFor("3");
    return (whole - start) / (frames - firstFrames);
}

void measureCostOfSprites() {
    const test::ScratchFolder single;
    std::filesystem::copy(swarmPath("").toStdString(), single.path("swarm"),
                          std::filesystem::copy_options::recursive);
    single.write("swarm/love/places.lua", "return {{x = 100, y = 100, vx = 2, vy = 1}}");
    const std::array scenes{QString::fromStdString(single.path("swarm")), swarmPath("")};
    std::array ours{HUGE_VAL, HUGE_VAL};
    std::array love = ours;
    for (int round = 0; round < 3; ++round) {
        for (const std::size_t scene : {0, 1}) {
            ours[scene] = std::min(
                ours[scene], processorSecondsAFrame(playerPath(), {scenes[scene], "--stats", "--seconds"}));
            love[scene] = std::min(love[scene], processorSecondsAFrame("love", {scenes[scene] + "/love"}));
        }
    }
    const auto costOf = [](const std::array<double, 2>& seconds) {
        return concat(bench::milliseconds(seconds[1] - seconds[0]), " over ",
                      bench::milliseconds(seconds[0]));
    };
    const double ratio = (love[1] - love[0]) / (ours[1] - ours[0]);
    bench::report({"Processor time a frame for 10,000 sprites, over that of a window with one", costOf(ours),
                   "LÖVE: " + costOf(love), figure(ratio, "times as fast"), "1.5 times as fast",
                   ratio >= 1.5});
}

void measureWindows() {
    Showing ours;
    Showing love;
    for (int round = 0; round < 3; ++round) {
        watch(playerPath(), {swarmPath(""), "--seconds", "3", "--stats"}, ours);
        watch("love", {swarmPath("love"), "3"}, love);
    }
    const auto times = [](double ratio) { return figure(ratio, "times"); };
    bench::report({"Drawing 10,000 moving sprites at 1280 by 720", figure(ours.framesASecond, "frames/s"),
                   "LÖVE: " + figure(love.framesASecond, "frames/s"),
                   times(ours.framesASecond / love.framesASecond), "as many",
                   ours.framesASecond >= love.framesASecond});
    bench::report({"From the start to their first frame", bench::milliseconds(ours.firstFrame),
                   "LÖVE: " + bench::milliseconds(love.firstFrame), times(ours.firstFrame / love.firstFrame),
                   "no later", ours.firstFrame <= love.firstFrame});
    bench::report({"The peak of memory in drawing them", figure(ours.megabytes, "MiB"),
                   "LÖVE: " + figure(love.megabytes, "MiB"), times(ours.megabytes / love.megabytes),
                   "at most 1.1 times", ours.megabytes <= 1.1 * love.megabytes});
}

}  // namespace

int main(int argc, char** argv) try {
    const QGuiApplication application(argc, argv);
    measureWindows();
    measureCostOfSprites();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
