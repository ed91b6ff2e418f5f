// The editor's check, while the document changes under it. tests/fuzz/sanitize runs this under
// ThreadSanitizer.

#include "editor/findings/live_check.hpp"

#include <future>

#include <QSignalSpy>
#include <QTest>
#include <QUndoStack>

#include "editor/document/document.hpp"
#include "tests/check/families.hpp"

using namespace loopgraph;

namespace {

constexpr int timeoutMs = 120'000;

void addATransition(Game& game) {
    game.loops.update(game.loops.size() - 1, [](Loop& loop) {
        loop.label += "x";
        loop.transitions.push_back({.on = {{TriggerKind::Signal, loop.label}}, .verb = Verb::Stay});
    });
}

}  // namespace

class LiveCheckTest : public QObject {
    Q_OBJECT

private slots:
    void checksOfOneGameRunSideBySide() {
        const Game game = family::keysLocked(6);
        const auto checked = [&] { return check(game, NoFiles(), {.seconds = 600}); };
        std::array reports{std::async(std::launch::async, checked), std::async(std::launch::async, checked)};
        for (Game copy = game; copy.loops[copy.loops.size() - 1].label.size() < 200;) addATransition(copy);
        const CheckReport alone = checked();
        QVERIFY(alone.complete && !alone.findings.empty());
        for (auto& report : reports) QVERIFY(report.get().summary == alone.summary);
    }

    void editsCancelItAndTheLastOneCounts() {
        Document document;
        LiveCheck live(document);
        QSignalSpy progress(&live, &LiveCheck::progressed);
        document.reset(family::endless(), "");
        for (int round = 0; round < 3; ++round) {
            QVERIFY(progress.wait(timeoutMs));
            document.edit("Edit", addATransition);
            document.edit("Edit", addATransition);
            document.history().undo();
        }
        document.reset(family::keysLocked(4), "");
        for (int round = 0; round < 3; ++round) {
            document.edit("Edit", addATransition);
            QVERIFY(QSignalSpy(&live, &LiveCheck::finished).wait(timeoutMs));
            QVERIFY(live.result().game == document.game() && !live.result().report.findings.empty());
        }
        // It must also end in the middle of a check.
        document.reset(family::endless(), "");
        QVERIFY(progress.wait(timeoutMs));
    }
};

QTEST_GUILESS_MAIN(LiveCheckTest)
#include "live_check_test.moc"
