#include "editor/tools/fixes/fixes.hpp"

#include <QTest>

#include "core/model/text.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::span<const CheckFinding> problemWith(const CheckReport& report, Code code) {
    const auto first = std::ranges::find(report.findings, code, &CheckFinding::code);
    return {first, std::find_if(first, report.findings.end(),
                                [&](const CheckFinding& each) { return each.problem != first->problem; })};
}

/// How many are proposed, and how many of those offered.
QString countFixes(std::string_view loops, Code code) {
    const Game game = gameOf(concat(R"("start": "a", "loops": [)", loops, "]"));
    const CheckReport report = check(game, NoFiles());
    const auto problem = problemWith(report, code);
    if (problem.empty()) return "no such finding";
    return QString("%1 of %2")
        .arg(findFixes(game, NoFiles(), report, problem).size())
        .arg(proposeFixes(game, NoFiles(), problem).size());
}

constexpr std::string_view shadowed = R"({"id": "a", "transitions": [{"on": {"key": "*"}, "do": "stay"},
    {"on": {"key": "A"}, "if": "false", "do": "stay"}, {"on": {"key": "B"}, "do": "restart"}]})";

}  // namespace

class FixesTest : public QObject {
    Q_OBJECT

private slots:
    void aFixThatBringsANewFindingIsNotOffered() {
        QCOMPARE(
            countFixes(
                R"({"id": "a", "transitions": [{"on": {"key": "A"}, "do": "stay"}, {"on": {"key": "A"}, "do": "restart"}]})",
                Code::DeadTransition),
            "0 of 1");
    }

    void aFixThatLeavesTheFindingIsNotOffered() {
        QCOMPARE(countFixes(shadowed, Code::DeadTransition), "0 of 1");
    }

    void aFindingThatOnlyMovesDownIsNotNew() {
        const Game game = gameOf(concat(R"("start": "a", "loops": [)", shadowed, "]"));
        const CheckReport report = check(game, NoFiles());
        QCOMPARE(report.findings.size(), 2U);
        QCOMPARE(findFixes(game, NoFiles(), report, std::span(report.findings).last(1)).size(), 1U);
        std::stop_source cancelled;
        cancelled.request_stop();
        QCOMPARE(findFixes(game, NoFiles(), report, std::span(report.findings).last(1),
                           {.stop = cancelled.get_token()})
                     .size(),
                 0U);
    }

    void eachOfTwoLeaksGetsItsFix() {
        QCOMPARE(
            countFixes(
                R"({"id": "a", "kind": "title", "transitions": [{"on": {"key": "B"}, "do": "push", "to": "b"}, {"on": {"key": "C"}, "do": "push", "to": "c"}]},
            {"id": "b", "transitions": [{"on": {"key": "T"}, "do": "replace", "to": "a"}]},
            {"id": "c", "transitions": [{"on": {"key": "T"}, "do": "push", "to": "a"}]})",
                Code::StackOverflow),
            "1 of 1");
    }

    void aSceneWithNoWayOutCanBecomeAnEnding() {
        Game game = gameOf(R"("start": "a", "loops": [
            {"id": "a", "transitions": [{"on": {"choice": "Row home"}, "do": "replace", "to": "b"}]}, {"id": "b"}])");
        game.loops.update(1, [](Loop& last) { last.checkpoint = true; });
        const CheckReport report = check(game, NoFiles());
        const std::vector<Fix> fixes = findFixes(game, NoFiles(), report, problemWith(report, Code::DeadEnd));
        QCOMPARE(fixes.size(), 1U);
        fixes[0].change(game);
        QCOMPARE(game.loops[1].kind, LoopKind::Ending);
        QVERIFY(!game.loops[1].checkpoint);
    }

    void oneFixGuardsAllTheArrowsOfAProblem() {
        const Game game = gameOf(R"("start": "a", "variables": [{"name": "key", "initial": false}], "loops": [
            {"id": "a", "transitions": [{"on": {"key": "K"}, "set": ["key = true"], "do": "stay"},
                {"on": {"key": "D"}, "do": "replace", "to": "b"}, {"on": {"key": "E"}, "if": "1 < 2 or key", "do": "replace", "to": "b"}]},
            {"id": "b", "home": true, "transitions": [{"on": {"key": "O"}, "if": "key", "do": "replace", "to": "end"}]}, {"id": "end", "kind": "ending"}])");
        const CheckReport report = check(game, NoFiles());
        const std::vector<Fix> fixes =
            findFixes(game, NoFiles(), report, problemWith(report, Code::SoftLock));
        QCOMPARE(fixes.size(), 1U);
        Game fixed = game;
        fixes[0].change(fixed);
        QCOMPARE(fixed.loops[0].transitions[1].guard, "key");
        QCOMPARE(fixed.loops[0].transitions[2].guard, "(1 < 2 or key) and key");
    }
};

QTEST_GUILESS_MAIN(FixesTest)
#include "fixes_test.moc"
