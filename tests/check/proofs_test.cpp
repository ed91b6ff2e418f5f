// Later launches, rules, questions, and what the summary claims.

#include <set>

#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "core/check/check.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "tests/check/families.hpp"
#include "tests/check/replay.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::string casePath(std::string_view name) {
    return sourcePath(concat("tests/cases/", name, gameFileSuffix));
}

CheckReport checked(const Game& game) {
    return check(game, NoFiles(), {.seconds = 600});
}

CheckReport checkedCase(std::string_view name) {
    return checked(loadGame(casePath(name)));
}

const CheckFinding& findingOf(const CheckReport& report, Code code) {
    return report.findings.at(std::ranges::find(report.findings, code, &GameFinding::code) -
                              report.findings.begin());
}

}  // namespace

class ProofsTest : public QObject {
    Q_OBJECT

private slots:
    void aWitnessShowsHowTheSaveCameAbout() {
        const CheckReport report = checkedCase("proofs/key_not_saved");
        const CheckFinding& finding = findingOf(report, Code::UnwinnableStart);
        QCOMPARE(finding.witness,
                 "choose New game\nstep\nsignal took_key\nstep\nrelaunch\nchoose Continue\nstep\n");
        VERIFY_CONTAINS(finding.message, "in a later launch");
        VERIFY_CONTAINS(findingOf(checkedCase("proofs/saved_lives"), Code::LockedOut).message,
                        "the saved `lives`");
    }

    void aWitnessChoosesItsLuck() {
        const CheckReport report = checked(gameOf(R"("start": "a", "loops": [
            {"id": "a", "transitions": [{"on": {"key": "A"}, "chance": 99, "do": "restart"},
                                        {"on": {"key": "A"}, "chance": 1, "do": "replace", "to": "pit"}]},
            {"id": "pit"}])",
                                                  2));
        QCOMPARE(findingOf(report, Code::DeadEnd).witness, "luck no\nluck yes\ntap A\nstep\n");
    }

    void rulesAreJudgedOneByOne() {
        const CheckReport report = checkedCase("proofs/true_ending_lost");
        QVERIFY(report.rules == std::vector({RuleStatus::Broken, RuleStatus::Holds}));
        const CheckFinding& finding = findingOf(report, Code::BrokenRule);
        QCOMPARE(finding.rule, "truth");
        VERIFY_CONTAINS(finding.message,
                        "taking `Threaten the witness` in docks makes `at(true_ending)` impossible");
        QVERIFY(finding.blamed == Place::loop(1).transitionAt(0));
        QVERIFY(report.summary.starts_with(
            "Some ending can always be reached, but the player can miss true_ending. "
            "Of its 2 rules, 1 is broken."));
    }

    void aRuleThatOnlyClampingKeepsIsFlagged() {
        Game game = loadGame(casePath("proofs/own_rules"));
        game.rules = {{.id = "solvent", .never = "at(town) and gold < 0"}};
        QCOMPARE(checked(game).findings.at(0).code, Code::BrokenRule);
        game.variables[0].min = 0;
        const CheckReport report = checked(game);
        QCOMPARE(report.findings.at(0).code, Code::ClampedRule);
        VERIFY_CONTAINS(report.findings[0].message, "`gold` is clamped");
        game.rules[0].never = "gold == 7";
        QVERIFY(checked(game).findings.empty());
    }

    void theSummaryClaimsNothingThatAFindingContradicts() {
        QVERIFY(checkedCase("proofs/results_menu").summary.starts_with("The player can never get stuck."));
        QVERIFY(checkedCase("proofs/pause_hides_pit").summary.starts_with("The player can get stuck."));
        for (const char* name :
             {"proofs/saved_lives", "proofs/continue_always_lost", "proofs/checkpoint_too_late"})
            QVERIFY2(
                checkedCase(name).summary.starts_with("The game can be finished, but not in every play."),
                name);
        QVERIFY(checkedCase("large/novel_faulty").summary.starts_with("No play reaches an ending."));
        VERIFY_CONTAINS(checkedCase("large/novel").summary,
                        "can miss end0, end1, end2, end3, end4 and alone.");
    }

    void findingsWithOneCauseAreOneProblem() {
        const CheckReport report =
            checked(gameOf(R"("start": "a", "variables": [{"name": "key", "initial": false}], "loops": [
            {"id": "a", "transitions": [{"on": {"key": "B"}, "if": "key", "do": "replace", "to": "b"},
                                        {"on": {"key": "D"}, "if": "key", "do": "replace", "to": "d"}]},
            {"id": "b", "transitions": [{"on": {"key": "C"}, "do": "replace", "to": "c"}]},
            {"id": "c"}, {"id": "d"}, {"id": "orphan"}])"));
        std::multiset<std::size_t> problems;
        for (const CheckFinding& finding : report.findings) problems.insert(finding.problem);
        QCOMPARE(problems.size(), 6U);
        QCOMPARE(problems.count(report.findings[0].problem), 5U);
        QVERIFY(report.findings[0].place == Place::loop(0).transitionAt(0));
        QVERIFY(report.findings.back().place == Place::loop(4));
    }

    void aCounterGetsToAMillionAtOnce() {
        const Game game = gameOf(R"("start": "a", "variables": [{"name": "n", "initial": 0}], "loops": [
            {"id": "a", "transitions": [{"on": {"key": "A"}, "set": ["n += 3"], "do": "stay"},
                                        {"on": {"key": "B"}, "if": "n == 3000000", "do": "restart"},
                                        {"on": {"key": "C"}, "if": "n == 3000", "do": "replace", "to": "pit"},
                                        {"on": {"key": "D"}, "if": "n == 3001", "do": "restart"}]},
            {"id": "pit"}])");
        const CheckReport report = checked(game);
        QVERIFY(report.complete);
        QCOMPARE(report.findings.size(), 2U);
        QVERIFY(findingOf(report, Code::DeadTransition).place == Place::loop(0).transitionAt(3));
        QCOMPARE(WitnessReplay(programOf(game), findingOf(report, Code::DeadEnd).witness).fired.size(),
                 1001U);
    }

    void anUnfinishedSearchStillHasTheCheapFindings() {
        Game game = family::endless();
        game.loops.append({{.id = "orphan"}});
        const CheckReport report = check(game, NoFiles(), {.seconds = 600, .memoryMiB = 4});
        QVERIFY(!report.complete);
        QVERIFY(findingOf(report, Code::UnreachableLoop).place == Place::loop(game.loops.size() - 1));
        QVERIFY(!findingOf(report, Code::DeadEnd).witness.empty());
    }

    void reachAnswersByItsStatus() {
        const std::string rpg = casePath("large/rpg");
        Call yes({"reach", rpg, "at(town3) and item11 and hp < 10", "--seconds", "600"});
        QCOMPARE(yes.finish(), 0);
        QCOMPARE(Call({"run", rpg, "--play", "-"})
                     .finish(yes.out + "expect item11 and hp < 10\nexpect-stack town3\n"),
                 0);

        Call no({"reach", rpg, "at(town3) and chapter < 3", "--json", "--seconds", "600"});
        QCOMPARE(no.finish(), 1);
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(no.out))["reachable"], QJsonValue(false));

        const ScratchFolder folder;
        Call unknown({"reach", folder.write("a.loops.json", writeGame(family::endless())),
                      "distance == 999999999", "--json", "--memory", "4"});
        QCOMPARE(unknown.finish(), 3);
        QVERIFY(QJsonDocument::fromJson(QByteArray::fromStdString(unknown.out))["reachable"].isNull());

        Call misspelt({"reach", rpg, "at(twon3)"});
        QCOMPARE(misspelt.finish(), 2);
        VERIFY_CONTAINS(misspelt.err, "twon3");
    }
};

QTEST_APPLESS_MAIN(ProofsTest)
#include "proofs_test.moc"
