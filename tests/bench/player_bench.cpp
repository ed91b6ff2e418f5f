// The real player on a virtual display: how well a `fixed` loop keeps time, and what a waiting loop costs.

#include <cmath>
#include <stdexcept>

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <QThread>
#include <QTimer>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using bench::figure;

namespace {

constexpr int rate = 60;
constexpr int seconds = 10;
constexpr int idleSeconds = 3;

/// The player, tracing a game of one loop.
class TimedPlayer {
public:
    TimedPlayer(std::string_view mode, std::string_view transitions, int lifetime) {
        const std::string game = folder_.filePath("bench.loops.json").toStdString();
        saveGame(game,
                 test::gameOf(concat(R"("start": "a", "timing": {"mode": ")", mode, R"(", "rate": )", rate,
                                     R"(}, "loops": [{"id": "a", "transitions": [)", transitions, "]}]")));
        process_.start(QString::fromStdString(test::sourcePath("tests/support/with-display")),
                       {"sh", "-c", R"(echo $$ && exec "$@")", "sh",
                        QString::fromStdString(test::programPath("loopgraph-player")),
                        QString::fromStdString(game), "--trace", "--seconds", QString::number(lifetime)});
        id_ = nextLine().trimmed();
        nextLine();
    }
    ~TimedPlayer() { process_.waitForFinished(); }

    QByteArray nextLine() {
        while (!process_.canReadLine()) {
            if (!process_.waitForReadyRead())
                throw std::runtime_error(process_.readAllStandardError().toStdString());
        }
        return process_.readLine();
    }

    /// Of all its threads.
    double processorSeconds() const {
        const QDir threads("/proc/" + id_ + "/task");
        double nanoseconds = 0;
        for (const QString& thread : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile file(threads.filePath(thread + "/schedstat"));
            if (file.open(QFile::ReadOnly)) nanoseconds += file.readAll().split(' ').first().toDouble();
        }
        if (nanoseconds == 0) throw std::runtime_error("The player's processor time cannot be read.");
        return nanoseconds / 1e9;
    }

private:
    QTemporaryDir folder_;
    QProcess process_;
    QString id_;
};

/// What a game gets that asks a timer for the nearest whole number of milliseconds.
double rateOfAnIntervalTimer() {
    QTimer timer;
    QElapsedTimer clock;
    int ticks = 0;
    timer.setTimerType(Qt::PreciseTimer);
    timer.callOnTimeout([&] {
        if (++ticks == 2 * rate) QCoreApplication::exit();
    });
    clock.start();
    timer.start(1000 / rate);
    QCoreApplication::exec();
    return ticks * 1e9 / static_cast<double>(clock.nsecsElapsed());
}

void measureFixed() {
    constexpr int marksASecond = 10;
    std::vector<std::string> marks;
    for (int mark = 0; mark < (seconds + 1) * marksASecond; ++mark)
        marks.push_back(concat(R"({"after": )", numberText(1 + mark / double{marksASecond}), "}"));
    TimedPlayer player("fixed", concat(R"({"say": "mark", "do": "stay", "on": [)", join(marks, ","), "]}"),
                       seconds + 3);

    // A mark can be read late but never early, so the least lateness in a second is the clock's own.
    QElapsedTimer clock;
    clock.start();
    std::vector<double> lateness;
    while (lateness.size() < marks.size()) {
        const double step = player.nextLine().split(' ').first().toDouble();
        lateness.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e9 - step / rate);
    }
    const double drift = *std::min_element(lateness.end() - marksASecond, lateness.end()) -
                         *std::min_element(lateness.begin(), lateness.begin() + marksASecond);
    const double peerRate = rateOfAnIntervalTimer();
    const auto stepsASecond = [](double steps) {
        return concat(numberText(std::round(steps * 100) / 100), " steps/s");
    };
    bench::report({concat("A `fixed` loop at ", rate, " for ", seconds, " s, in the player"),
                   stepsASecond(rate * seconds / (seconds + drift)),
                   concat("16 ms `QTimer`: ", stepsASecond(peerRate)),
                   concat("drift ", bench::milliseconds(std::abs(drift))), "drift under one step",
                   std::abs(drift) < 1.0 / rate});
}

/// In percent of one processor, once the first picture is up.
double loadWhileWaiting(std::string_view mode) {
    constexpr int settling = 2;
    TimedPlayer player(mode, R"({"on": {"command": "go"}, "do": "exit"})", settling + idleSeconds + 1);
    QThread::sleep(settling);
    const double before = player.processorSeconds();
    QThread::sleep(idleSeconds);
    return (player.processorSeconds() - before) / idleSeconds * 100;
}

}  // namespace

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    measureFixed();
    const double stepping = loadWhileWaiting("fixed");
    for (const std::string_view mode : {"event", "command"}) {
        const double load = loadWhileWaiting(mode);
        bench::report({concat("Processor use of a waiting `", mode, "` loop, in the player"),
                       figure(load, "%"),
                       concat("the same card, `fixed` at ", rate, ": ", figure(stepping, "%")),
                       concat(bench::milliseconds(load / 100 * idleSeconds), " in ", idleSeconds, " s"),
                       "none (under 0.01 %)", load < 0.01});
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
