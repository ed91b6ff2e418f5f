#include <set>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "core/check/check.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "tests/check/families.hpp"
#include "tests/check/replay.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// The time limit is generous, so that a busy machine does not change the answer.
CheckReport checked(const Game& game, const CheckOptions& options = {.seconds = 600}) {
    return check(game, NoFiles(), options);
}

/// As in the files `*.findings`.
std::string linesOf(const Game& game, const CheckReport& report) {
    std::set<std::string> lines;
    for (const CheckFinding& finding : report.findings) {
        std::string line(wordFor(finding.code));
        if (finding.place.isRule()) {
            line += " " + finding.rule;
        } else if (finding.code != Code::StackOverflow) {
            line += concat(" ", ownerAt(game, finding.place).id);
            if (finding.place.transition) line += concat(" ", *finding.place.transition);
        }
        lines.insert(line + "\n");
    }
    return concat(join(lines, ""), report.complete ? "" : "incomplete\n");
}

std::string findingsOf(const Game& game) {
    return linesOf(game, checked(game));
}

/// A loop `a` with those transitions, beside an ending `end` and a stage `pit` that both lead back.
Game gameWith(std::string_view variables, std::string_view transitions) {
    return gameOf(concat(R"("start": "a", "variables": [)", variables, R"(], "loops": [
        {"id": "a", "transitions": [)",
                         transitions, R"(]},
        {"id": "end", "kind": "ending", "allow": ["unreachable-loop"], "transitions": [{"on": {"key": "*"}, "do": "replace", "to": "a"}]},
        {"id": "pit", "allow": ["unreachable-loop"]}])"));
}

}  // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void cases();
    void families();
    void aSoftLockNamesItsCauseAndCure();
    void aTrapIsOneProblem();
    void aConditionThatQuitsIsATrap();
    void aLeakNamesItsCycleWhateverTheDepth();
    void boundedRecursionIsNoLeak();
    void aDeadTransitionSaysWhy();
    void scriptedNumbersAreSplitExactly();
    void wideNumbersWithFewValuesCanBeMultiplied();
    void anEndlessScoreIsNoObstacle();
    void settingsBehindACursorOrAWildcardDoNotMultiply();
    void anUntrackedVariableStillRaisesItsErrors();
    void aWriteCanUncoverAMissingName();
    void aWitnessActsBeforeATimerRunsOut();
    void stopsAtItsBudgets();
    void canBeCancelled();
    void aDraftIsNotSearched();
    void theCommandPrintsJsonAndText();
    void coverWritesTestsThatPass();
};

void FindingsTest::cases() {
    constexpr std::string_view suffix = ".findings";
    int count = 0;
    for (const char* folder : {"tests/cases/games", "tests/cases/rules", "tests/cases/version2",
                               "tests/cases/proofs", "tests/cases/large"}) {
        for (const std::string& path : test::filesIn(folder, suffix)) {
            const std::string file = concat(path.substr(0, path.size() - suffix.size()), gameFileSuffix);
            const Game game = loadGame(file);
            const CheckReport report = check(game, GameFolder(file), {.seconds = 600});
            QCOMPARE(path + linesOf(game, report), path + readBytes(path));
            for (const CheckFinding& finding : report.findings) {
                const bool isAboutNoPlay = finding.code == Code::UnreachableLoop ||
                                           finding.code == Code::DeadTransition ||
                                           finding.code >= Code::BadScript;
                if (!finding.place.isRule()) QCOMPARE(finding.witness.empty(), isAboutNoPlay);
                if (finding.code < Code::StackOverflow || finding.code >= Code::DeadEnd) continue;
                QVERIFY(WitnessReplay(programOf(game), finding.witness).haltCode() == wordFor(finding.code));
            }
            ++count;
        }
    }
    QVERIFY(count >= 30);
}

void FindingsTest::families() {
    for (const Game& game : {family::stages(2000), family::score(2000), family::coins(30), family::keys(12),
                             family::options(100)}) {
        QCOMPARE(findingsOf(game), "");
    }
    QCOMPARE(findingsOf(family::keysLocked(12)), "soft-lock hub 25\n");
    QCOMPARE(findingsOf(family::scripted(1000)),
             "dead-transition stages 3\ndead-transition stages 4\nunreachable-loop crushed\n");
    QCOMPARE(findingsOf(family::menus(40)), "stack-overflow\nincomplete\n");
    QCOMPARE(checked(family::keys(10)).states, 6146);
    QCOMPARE(checked(family::score(50)).states, checked(family::stages(50)).states);
}

void FindingsTest::aSoftLockNamesItsCauseAndCure() {
    const Game game = caseGame("metroid");
    const CheckFinding finding = checked(game).findings.at(0);
    VERIFY_CONTAINS(
        finding.message,
        "Taking `drop` from “Shaft” without `morph` makes the ending unreachable (3 moves from the start)");
    VERIFY_CONTAINS(finding.message, "Make it need `morph`");
    QCOMPARE(finding.witness, "choose New game\nstep\nsignal east\nstep\nsignal drop\nstep\n");
    QCOMPARE(finding.path.size(), 3U);
    QVERIFY(finding.blamed == finding.place && finding.path.back() == finding.place);

    const std::string proof = checked(caseGame("metroid_fixed")).summary;
    QVERIFY(proof.starts_with("The game can always be finished. Proved for every play"));
    VERIFY_CONTAINS(proof, "assumes that scripts and C++ bodies can raise the signals");
    QVERIFY(checked(game).summary.starts_with("The game can be finished, but not in every play."));
}

void FindingsTest::aTrapIsOneProblem() {
    Game game = gameOf(R"("start": "a", "loops": [
        {"id": "a", "transitions": [{"on": {"key": "B"}, "do": "replace", "to": "b"}, {"on": {"key": "D"}, "do": "replace", "to": "d"}]},
        {"id": "b", "transitions": [{"on": {"key": "C"}, "do": "replace", "to": "c"}]},
        {"id": "c", "transitions": [{"on": {"key": "B"}, "do": "replace", "to": "b"}]},
        {"id": "d"}])");
    const CheckReport report = checked(game);
    QCOMPARE(linesOf(game, report), "dead-end b\ndead-end c\ndead-end d\n");
    QCOMPARE(report.findings[0].problem, report.findings[1].problem);
    QVERIFY(report.findings[1].problem != report.findings[2].problem);
    VERIFY_CONTAINS(report.findings[1].message, "going round b and c");
    QVERIFY(report.findings[1].blamed == Place::loop(0).transitionAt(0));

    game.loops.update(3, [](Loop& loop) { loop.allow = {"dead-end"}; });
    QCOMPARE(findingsOf(game), "dead-end b\ndead-end c\n");
    VERIFY_CONTAINS(checked(game).summary, "`allow` hides 1 finding");
}

void FindingsTest::aConditionThatQuitsIsATrap() {
    const CheckReport report = checked(gameOf(R"("start": "a", "loops": [
        {"id": "a", "transitions": [{"on": {"key": "B"}, "do": "replace", "to": "b"}]},
        {"id": "b", "variables": [{"name": "hit", "initial": false}], "transitions": [
            {"on": {"key": "A"}, "do": "replace", "to": "a"},
            {"on": {"signal": "hit"}, "set": ["hit = true"], "do": "stay"},
            {"if": "hit", "do": "quit"}]}])"));
    QCOMPARE(report.findings.size(), 1U);
    VERIFY_CONTAINS(report.findings[0].message, "The condition `hit` in b closes the game");
}

void FindingsTest::aLeakNamesItsCycleWhateverTheDepth() {
    Game game = caseGame("sfml_book_leak");
    game.maxDepth = limits::stackDepth;
    game.loops.update(1, [](Loop& menu) { menu.allow = {"stack-overflow"}; });
    const CheckReport report = checked(game);
    QCOMPARE(std::ranges::count(report.findings, Code::StackOverflow, &GameFinding::code), 1);
    const CheckFinding& leak = report.findings[0];
    VERIFY_CONTAINS(
        leak.message,
        "`Settings` in “Main menu” (push Settings), then `Back` in “Settings” (replace Main menu)");
    VERIFY_CONTAINS(leak.message, "Make it an `unwind`");
    QVERIFY(leak.place == Place::loop(2).transitionAt(1) && leak.blamed == leak.place);
    QVERIFY(WitnessReplay(programOf(game), leak.witness).haltCode() == "stack-overflow");
}

void FindingsTest::boundedRecursionIsNoLeak() {
    Game game = gameOf(R"("start": "a", "maxDepth": 6, "loops": [
        {"id": "a", "variables": [{"name": "depth", "initial": 1}], "transitions": [
            {"on": {"key": "Down"}, "if": "depth < 6", "do": "push", "to": "a", "with": ["depth = depth + 1"]},
            {"on": {"key": "Up"}, "do": "exit"}]}])");
    QCOMPARE(findingsOf(game), "");
    game.maxDepth = 5;
    QCOMPARE(findingsOf(game), "stack-overflow\n");

    Game shallow = family::stages(1);
    shallow.maxDepth = 2;
    VERIFY_CONTAINS(checked(shallow).findings.at(0).message, "pushes on a full stack, title > stage_0");
}

void FindingsTest::aDeadTransitionSaysWhy() {
    VERIFY_CONTAINS(checked(caseGame("supertux_misspelt_result")).findings.at(0).message,
                    "One does with `abrot`");
    const CheckReport report = checked(gameWith(R"({"name": "n", "initial": 0})", R"(
        {"on": {"key": "*"}, "do": "stay"},
        {"on": {"key": "A"}, "do": "stay"},
        {"on": {"signal": "s"}, "if": "n > 0", "do": "stay"},
        {"on": {"after": 1}, "do": "restart"},
        {"on": {"after": 2}, "do": "stay"})"));
    QCOMPARE(report.findings.size(), 3U);
    VERIFY_CONTAINS(report.findings[0].message, "`any key` in a (transition 1) comes first");
    VERIFY_CONTAINS(report.findings[1].message, "`n > 0` never holds");
    VERIFY_CONTAINS(report.findings[2].message, "always left before");
}

void FindingsTest::scriptedNumbersAreSplitExactly() {
    const auto reportFor = [](std::string_view guard) {
        return checked(gameWith(
            R"({"name": "x", "initial": 0, "scripted": true}, {"name": "y", "initial": 0, "scripted": true},
                                   {"name": "s", "initial": "", "scripted": true}, {"name": "t", "initial": "", "scripted": true})",
            concat(R"({"on": {"key": "A"}, "do": "replace", "to": "pit", "if": ")", guard, R"("})")));
    };
    for (const char* possible :
         {"x * 3 + 1 == 3000001", "x > y + 2000000000 and y > 5", "x / 7 == -123456",
          "x % 10 == 7 and x < -99", "-x > 2147483647", "s != t and s != '' and t != ''"}) {
        const CheckReport report = reportFor(possible);
        QVERIFY2(report.complete && report.findings.at(0).code == Code::DeadEnd, possible);
        VERIFY_CONTAINS(report.findings[0].message, "rests on what a script might write");
        VERIFY_CONTAINS(report.summary, "can write any value to");
    }
    for (const char* impossible :
         {"x * 3 == 3000001", "x < y and y < x + 1", "x > 2147483647", "x / 2 > 4 and x < 10"}) {
        const CheckReport report = reportFor(impossible);
        QVERIFY2(report.complete && report.findings.at(0).code == Code::DeadTransition, impossible);
    }
}

void FindingsTest::wideNumbersWithFewValuesCanBeMultiplied() {
    const Game game = gameWith(R"({"name": "attack", "initial": 1000}, {"name": "level", "initial": 1})", R"(
        {"on": {"key": "A"}, "if": "level < 9", "set": ["level += 1", "attack += 1000"], "do": "stay"},
        {"on": {"key": "B"}, "if": "attack * level == 81000", "do": "replace", "to": "end"},
        {"on": {"key": "C"}, "if": "attack / level != 1000", "do": "replace", "to": "end"})");
    QCOMPARE(findingsOf(game), "dead-transition a 2\n");
}

void FindingsTest::anEndlessScoreIsNoObstacle() {
    const Game game =
        gameWith(R"({"name": "score", "initial": 0}, {"name": "best", "initial": 0, "saved": true})", R"(
        {"on": {"signal": "hit"}, "set": ["score += 10"], "do": "stay"},
        {"on": {"signal": "done"}, "if": "score > best", "set": ["best = score", "score = 0"], "do": "replace", "to": "end"},
        {"on": {"signal": "done"}, "set": ["score = 0"], "do": "replace", "to": "end"},
        {"on": {"signal": "cheat"}, "if": "score < 0", "do": "restart"},
        {"on": {"signal": "fall"}, "if": "score >= 5000", "do": "replace", "to": "pit"})");
    const CheckReport report = checked(game);
    QCOMPARE(linesOf(game, report), "dead-end pit\ndead-transition a 3\nsoft-lock a 4\n");
    QVERIFY(WitnessReplay(programOf(game), report.findings.at(0).witness).run.stackIds().back() == "pit");
}

void FindingsTest::settingsBehindACursorOrAWildcardDoNotMultiply() {
    std::string variables = R"({"name": "row", "initial": 0, "min": 0, "max": 40})";
    std::string transitions = R"({"on": {"key": "Down"}, "set": ["row += 1"], "do": "stay"},)";
    for (int i = 0; i < 40; ++i) {
        variables += concat(R"(, {"name": "o)", i, R"(", "initial": false})");
        transitions += concat(R"({"on": [{"key": "Enter"}, {"command": "set"}], "if": "row == )", i,
                              " and not o", i, R"(", "set": ["o)", i, R"( = true"], "do": "stay"},)");
    }
    transitions +=
        R"({"on": {"key": "Enter"}, "if": "row == 40", "do": "restart"}, {"on": {"command": "*"}, "do": "restart"})";
    QCOMPARE(findingsOf(gameWith(variables, transitions)), "");
}

void FindingsTest::anUntrackedVariableStillRaisesItsErrors() {
    const Game game = gameOf(
        R"("start": "a", "variables": [{"name": "mean", "initial": 0}, {"name": "shots", "initial": 2, "min": 0}],
        "loops": [
        {"id": "a", "variables": [{"name": "score", "initial": 0}], "transitions": [
            {"on": {"signal": "hit"}, "set": ["score += 7", "shots -= 1", "mean = score / shots"], "do": "stay"},
            {"on": {"key": "B"}, "do": "replace", "to": "b"}]},
        {"id": "b", "transitions": [{"on": {"signal": "hit"}, "if": "score > 9", "do": "stay"}]}])");
    QCOMPARE(findingsOf(game), "dead-transition b 0\ndivision-by-zero a\nmissing-variable b\n");
}

void FindingsTest::aWriteCanUncoverAMissingName() {
    const Game game =
        gameOf(R"("start": "a", "variables": [{"name": "lit", "initial": false, "scripted": true}], "loops": [
        {"id": "a", "transitions": [{"on": {"key": "B"}, "do": "push", "to": "b", "with": ["seen = lit and seen"]}]},
        {"id": "b", "variables": [{"name": "seen", "initial": false, "scripted": true}],
         "transitions": [{"on": {"key": "B"}, "if": "seen", "do": "exit"}]}])");
    QCOMPARE(findingsOf(game), "missing-variable a\n");
}

void FindingsTest::aWitnessActsBeforeATimerRunsOut() {
    const CheckReport report = checked(gameWith(R"({"name": "n", "initial": 0, "max": 3})", R"(
        {"on": {"after": 0}, "set": ["n = -9"], "if": "n >= 0", "do": "stay"},
        {"on": {"key": "A"}, "set": ["n += 1"], "if": "n >= 0", "do": "stay"},
        {"if": "n == 3", "do": "replace", "to": "pit"})"));
    QCOMPARE(report.findings.at(0).witness, "tap A\ntap A\ntap A\nstep\n");
}

void FindingsTest::stopsAtItsBudgets() {
    const Game game = family::endless();
    const CheckReport report = checked(game, {.seconds = 600, .memoryMiB = 4});
    QCOMPARE(linesOf(game, report), "dead-end pit\nincomplete\n");
    VERIFY_CONTAINS(report.summary, "limit of 4 MiB");
    VERIFY_CONTAINS(report.summary, "`laps`");
    QVERIFY(!report.ranOutOfTime);

    const CheckReport hurried = checked(game, {.seconds = 0.2, .memoryMiB = 1U << 20U});
    QVERIFY(!hurried.complete && hurried.ranOutOfTime);
    QVERIFY(std::ranges::count(hurried.findings, Code::DeadTransition, &GameFinding::code) == 0);
    VERIFY_CONTAINS(hurried.summary, "limit of 0.2 s");
}

void FindingsTest::canBeCancelled() {
    std::stop_source source;
    const auto stop = [&](double) { source.request_stop(); };
    const CheckReport report =
        checked(family::endless(), {.seconds = 600, .stop = source.get_token(), .progress = stop});
    QVERIFY(!report.complete && report.findings.empty());
    VERIFY_CONTAINS(report.summary, "cancelled");
}

void FindingsTest::aDraftIsNotSearched() {
    const Game game = gameWith("", R"({"on": {"key": "A"}, "do": "push", "to": "nowhere"})");
    QCOMPARE(findingsOf(game), "unknown-loop a 0\nincomplete\n");
    QCOMPARE(checked(game).states, 0);
}

void FindingsTest::theCommandPrintsJsonAndText() {
    const std::string metroid = sourcePath("tests/cases/games/metroid.loops.json");
    Call json({"check", metroid, "--json"});
    QCOMPARE(json.finish(), 0);
    const QJsonObject report = QJsonDocument::fromJson(QByteArray::fromStdString(json.out)).object();
    QVERIFY(report["complete"].toBool() && report["states"].toInt() > 0);
    const QJsonObject finding = report["findings"].toArray().at(0).toObject();
    QCOMPARE(finding["loop"].toString(), "shaft");
    QCOMPARE(finding["transition"].toInt(), 1);
    QCOMPARE(Call({"run", metroid, "--play", "-"})
                 .finish(finding["witness"].toString().toStdString() + "expect-stack title pit\n"),
             0);

    const ScratchFolder folder;
    Call words({"check", folder.write("a.loops.json", writeGame(family::endless())), "--memory", "4"});
    QCOMPARE(words.finish(), 1);
    VERIFY_CONTAINS(words.out, "[dead-end]\n  This play shows it:\n    tap Enter\n");
    VERIFY_CONTAINS(words.out, "1 error, 0 warnings. The search stopped short");
    QCOMPARE(words.err, "");
}

void FindingsTest::coverWritesTestsThatPass() {
    const ScratchFolder folder;
    const std::string game = folder.write("a.loops.json", writeGame(caseGame("mario_full")));
    folder.write("tests/cover-2.play",
                 "# Written by `loopgraph cover`, which replaces this file.\nexpect false\n");
    QCOMPARE(Call({"cover", game, "-o", folder.path("tests")}).finish(), 0);
    const std::vector<std::string> plays = loopgraph::filesIn(folder.path("tests"), ".play");
    QCOMPARE(plays.size(), 1U);
    VERIFY_CONTAINS(readBytes(plays[0]), "\nexpect-stack ");
    VERIFY_CONTAINS(readBytes(plays[0]), "\nexpect lives == 2\n");
    Call tests({"test", game});
    QCOMPARE(tests.finish(), 0);
    QVERIFY(tests.out.find("never fired") == std::string::npos);

    folder.write("tests/cover-1.play", "# Mine.\n");
    QCOMPARE(Call({"cover", game, "-o", folder.path("tests")}).finish(), 2);
    QCOMPARE(readBytes(plays[0]), "# Mine.\n");

    const Coverage partial = cover(family::endless(), {.seconds = 600, .memoryMiB = 4});
    QCOMPARE(partial.plays.size(), 1U);
    VERIFY_CONTAINS(partial.whyIncomplete, "`laps`");
}

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
