// Holds the search, with all its shortcuts, against one that takes none.

#include <cstdio>

#include <QTest>

#include "core/check/cover.hpp"
#include "core/check/exploration.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "tests/check/brute_force.hpp"
#include "tests/check/random_game.hpp"
#include "tests/check/replay.hpp"
#include "tests/support/games.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::size_t mostStates = 1200;
const CheckOptions patient{.seconds = 600};

struct Trial {
    explicit Trial(std::uint32_t seed)
        : dice(seed), game(randomGame(dice)), program(programOf(game)), truth(*program, mostStates) {}

    Dice dice;
    Game game;
    std::shared_ptr<const Program> program;
    BruteForce truth;
};

/// Calls `test(Trial&)` on that many games, or LOOPGRAPH_RANDOM_GAMES. It gives what is wrong, if anything.
template <class Test>
void forGames(int count, Test&& test) {
    if (const int wanted = qEnvironmentVariableIntValue("LOOPGRAPH_RANDOM_GAMES")) count = wanted;
    for (std::uint32_t seed = 1; count > 0; ++seed) {
        Trial trial(seed);
        if (!trial.truth.isComplete()) continue;
        const std::string fault = test(trial);
        if (!fault.empty()) std::fputs(writeGame(trial.game).c_str(), stdout);
        QVERIFY2(fault.empty(), concat("seed ", seed, ": ", fault).c_str());
        --count;
    }
}

std::string listOf(const Game& game, const std::set<Verdict>& verdicts) {
    std::string text;
    for (const auto& [code, place] : verdicts)
        text += concat("\n  ", wordFor(code), ": ", describe(game, place));
    return text;
}

bool hasScriptedText(const Program& program) {
    return std::ranges::any_of(program.declarations, [](const Declaration& variable) {
        return variable.scripted && variable.type == ValueType::Text;
    });
}

bool showsIt(const Trial& trial, const CheckFinding& finding) {
    if (finding.code > Code::SoftLock) return finding.witness.empty();
    const Replay replay(trial.program, finding.witness);
    const auto path = std::ranges::mismatch(finding.path, replay.fired);
    if (!replay.failure.empty() || path.in1 != finding.path.end()) return false;
    const State& last = replay.run.state();
    if (finding.code == Code::StackOverflow) return replay.haltCode() == wordFor(finding.code);
    if (finding.code < Code::DeadEnd) {
        return replay.haltCode() == wordFor(finding.code) &&
               finding.place == Place::loop(last.stack.back().loop);
    }
    if (finding.place.transition && std::ranges::count(replay.fired, finding.place) == 0) return false;
    // The last step may carry on to the game's end, and a witness has texts of its own.
    if (!replay.run.isRunning()) return true;
    const BruteForce::Node* node = trial.truth.find(last);
    if (!node) return hasScriptedText(*trial.program);
    if (finding.code == Code::SoftLock) return !node->isWinnable;
    const bool hasCarriedOn = replay.fired.size() > finding.path.size();
    return node->hasNoWayOut && (hasCarriedOn || finding.place == Place::loop(last.stack.back().loop));
}

std::string randomWrite(Dice& dice, const Run& run) {
    std::string lines;
    for (NameId name = 0; name < run.program().bindings.size(); ++name) {
        const auto slot = findSlot(run.program(), run.state().stack, name);
        if (!slot || !slot->declaration->scripted || dice.percent(50)) continue;
        const ValueType type = slot->declaration->type;
        const std::string value = type == ValueType::Number ? concat(dice.below(9) - 3)
                                  : type == ValueType::Text ? dice.oneOf({"'a'", "'b'", "'other'"})
                                                            : dice.oneOf({"true", "false"});
        lines += concat(run.program().variables.names()[name], " = ", value, "\n");
    }
    return lines;
}

/// One input a step, so that a write goes to the loop that it was made for.
void takeRandomStep(Dice& dice, Run& run) {
    const bool waits = run.state().stack.back().waiting != StackFrame::Pending::Nothing;
    const std::string write = randomWrite(dice, run);
    const char* text = dice.oneOf({"x", "y", "z"});
    const Key key = *keyNamed(dice.oneOf({"A", "B", "Enter", "Z"}));
    if (waits) {
        for (std::string_view lines = write; !lines.empty();) run.assign(takeLine(lines));
    } else if (run.input().empty()) {
        run.queue(dice.oneOf({Input::press(key), Input::release(key), Input::command(text),
                              Input::choice(text), Input::signal(text), Input::write(write)}));
    }
    run.step(Microseconds(dice.below(400'000)));
}

bool isAmong(search::StateGraph& graph, const Program& program, State state) {
    const auto isFound = [&] {
        for (search::StateId id = 0; id < graph.size(); ++id) {
            if (graph.is(id, state)) return true;
        }
        return false;
    };
    // The search passes over a start or a result that nothing listens for.
    return isFound() || (Machine(program).offerWaiting(state).rule == none && isFound());
}

}  // namespace

class RandomTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatBruteForceFinds();
    void noPlayLeavesTheStatesFound();
    void coversAllThatCanFire();
};

void RandomTest::findsWhatBruteForceFinds() {
    std::map<Code, int> seen;
    forGames(4000, [&](const Trial& trial) -> std::string {
        const CheckReport report = check(trial.game, NoFiles(), patient);
        std::set<Verdict> verdicts;
        for (const CheckFinding& finding : report.findings) {
            verdicts.emplace(finding.code, finding.code == Code::StackOverflow ? Place() : finding.place);
            if (!showsIt(trial, finding))
                return concat(describe(trial.game, finding), " is not shown by\n", finding.witness);
            ++seen[finding.code];
        }
        if (!report.complete) return report.summary;
        if (verdicts == trial.truth.verdicts) return "";
        return concat("found", listOf(trial.game, verdicts), "\nand not",
                      listOf(trial.game, trial.truth.verdicts));
    });
    if (QTest::currentTestFailed()) return;
    for (const std::string_view code : allowableCodes) {
        const int count = seen[*fromWord<Code>(code)];
        QVERIFY2(count >= 100, concat("The games have only ", count, " of ", code).c_str());
    }
}

void RandomTest::noPlayLeavesTheStatesFound() {
    forGames(2000, [](Trial& trial) {
        search::Budget budget(patient);
        return withDependencies(
            *trial.program, budget, [&](const search::Dependencies& dependencies) -> std::string {
                search::StateSpace space(*trial.program, dependencies.core(), budget);
                search::Exploration survey(space);
                for (int play = 0; play < 4; ++play) {
                    Run run(trial.program, {.runBodies = false});
                    for (; run.isRunning() && run.stepNumber() < 50; takeRandomStep(trial.dice, run)) {
                        // A text that the game does not name may have any number in a run.
                        const auto isNamed = [&](const char* text) {
                            return trial.program->texts.find(text).has_value();
                        };
                        if (hasScriptedText(*trial.program) && !(isNamed("a") && isNamed("b"))) break;
                        if (isAmong(survey.graph(), *trial.program, run.state())) continue;
                        return concat("a play leaves them in step ", run.stepNumber());
                    }
                }
                return "";
            });
    });
}

void RandomTest::coversAllThatCanFire() {
    forGames(1500, [](const Trial& trial) -> std::string {
        const Coverage coverage = cover(trial.game, patient);
        std::set<Place> fired;
        for (const CoveringPlay& play : coverage.plays) {
            const Replay replay(trial.program, play.text);
            if (!replay.failure.empty()) return concat(replay.failure, "\n", play.text);
            if (replay.run.halt().has_value() != play.halts)
                return concat("it is wrong on whether this halts:\n", play.text);
            fired.insert(replay.fired.begin(), replay.fired.end());
        }
        std::set<Place> expected;
        for (const TransitionId rule : trial.truth.fired) expected.insert(trial.program->places[rule]);
        const bool knowsIt = coverage.unfired.size() + fired.size() == trial.program->rules.size();
        return fired == expected && knowsIt ? coverage.shortfall : "the plays fire other transitions";
    });
}

QTEST_APPLESS_MAIN(RandomTest)
#include "random_test.moc"
