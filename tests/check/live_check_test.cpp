// The editor's check, while the document changes under it.

#include "editor/findings/live_check.hpp"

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
