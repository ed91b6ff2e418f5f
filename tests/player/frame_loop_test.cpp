// How frames are paced by the real clock. Each bound holds however slow the machine is.

#include "player/frame_loop.hpp"

#include <thread>

#include <QEventLoop>

#include "tests/core/trial.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::chrono_literals;

namespace {

/// A window without pixels, on a display that refreshes 50 times a second.
struct PacedGame {
    explicit PacedGame(std::string_view timing)
        : session({programOf(gameOf(concat(R"("start": "a", "timing": )", timing,
                                           R"(, "loops": [{"id": "a", "body": "puppet"}])")))},
                  {.bodies = Puppet::with({}).bodies}) {}

    /// Runs until that many pictures have been shown, and calls `show` for each.
    void showPictures(
        std::size_t count, const std::function<void()>& show = [] {}) {
        QEventLoop events;
        FrameLoop loop(session, {}, [&](const FrameLoop::Tick& tick) {
            if (!tick.isShown || !session.run().isTopUpdated()) return;
            times.push_back(tick.now);
            show();
            loop.pictureShown();
            if (times.size() < count) return;
            loop.sleep();
            events.quit();
        });
        loop.setRefreshRate(50);
        events.exec();
    }

    Session session;
    std::vector<Microseconds> times;
};

}  // namespace

class FrameLoopTest : public QObject {
    Q_OBJECT

private slots:
    void aFixedLoopDrawsOnceARefresh() {
        PacedGame game(R"({"mode": "fixed", "rate": 60})");
        game.showPictures(30);
        QVERIFY(game.times.back() - game.times.front() >= 27 * 20ms);
    }

    void aFreeLoopKeepsTimeForStepsHoweverLongTheDisplayBlocks() {
        PacedGame game(R"({"mode": "free"})");
        game.showPictures(6, [] { std::this_thread::sleep_for(20ms); });
        for (std::size_t i = 1; i < game.times.size(); ++i)
            QVERIFY(game.times[i] - game.times[i - 1] >= 30ms);
    }

    void theTimeOfTheFirstPictureIsNotMadeUpFor() {
        PacedGame game(R"({"mode": "fixed", "rate": 60})");
        std::vector<Microseconds> skipped;
        game.showPictures(3, [&] {
            skipped.push_back(-game.session.clock(0ms));
            std::this_thread::sleep_for(90ms);
        });
        QVERIFY(skipped[1] >= 90ms);
        // A slow picture after that is the machine's slowness, which `fixed` does make up for.
        QCOMPARE(skipped[2].count(), skipped[1].count());
    }
};

QTEST_GUILESS_MAIN(FrameLoopTest)
#include "frame_loop_test.moc"
