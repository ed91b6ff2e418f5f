// Checks on several threads share one table of diagrams. tests/fuzz/sanitize runs this under ThreadSanitizer.

#include <future>

#include <QTest>

#include "core/check/check.hpp"
#include "tests/check/families.hpp"

using namespace loopgraph;

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void checksRunSideBySideWhileTheGameIsEdited() {
        const Game game = family::keysLocked(6);
        const auto checked = [&] { return check(game, NoFiles(), {.seconds = 600}); };
        std::array reports{std::async(std::launch::async, checked), std::async(std::launch::async, checked)};
        // A copy shares its loops with the original, as the editor's document does with a running check.
        Game edited = game;
        for (int i = 0; i < 200; ++i) edited.loops.update(0, [](Loop& loop) { loop.label += "x"; });
        const CheckReport alone = checked();
        QVERIFY(alone.complete && !alone.findings.empty());
        for (auto& report : reports) QCOMPARE(report.get().summary, alone.summary);
    }

    void anEndlessCheckLetsOthersFinishAndCanBeCancelled() {
        std::stop_source stop;
        std::promise<void> isSearching;
        std::once_flag once;
        const CheckOptions options{.seconds = 600, .stop = stop.get_token(), .progress = [&](double) {
                                       std::call_once(once, [&] { isSearching.set_value(); });
                                   }};
        auto endless =
            std::async(std::launch::async, [&] { return check(family::endless(), NoFiles(), options); });
        isSearching.get_future().wait();
        const CheckReport other = check(family::keysLocked(4), NoFiles(), {.seconds = 600});
        stop.request_stop();
        QCOMPARE(endless.get().summary, "The check was cancelled.");
        QVERIFY(other.complete && !other.findings.empty());
    }
};

QTEST_APPLESS_MAIN(ThreadsTest)
#include "threads_test.moc"
