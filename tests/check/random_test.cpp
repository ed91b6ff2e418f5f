// Compares the search, with all its shortcuts, with a brute-force one on random games.

#include <cstdio>

#include <QTest>

#include "core/check/check.hpp"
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
const CheckOptions noTimeLimit{.seconds = 600};

struct RandomCase {
    explicit RandomCase(std::uint32_t seed)
        : dice(seed), game(randomGame(dice)), program(programOf(game)), expected(*program, mostStates) {}

    Dice dice;
    Game game;
    std::shared_ptr<const Program> program;
    BruteForce expected;
};

/// Calls `test(RandomCase&)` on that many games, or LOOPGRAPH_RANDOM_GAMES. It returns what is wrong, if
/// anything.
template <class Test>
void forGames(int count, Test&& test) {
    if (const int wanted = qEnvironmentVariableIntValue("LOOPGRAPH_RANDOM_GAMES")) count = wanted;
    for (std::uint32_t seed = 1; count > 0; ++seed) {
        RandomCase sample(seed);
        if (!sample.expected.isComplete()) continue;
        const std::string fault = test(sample);
        if (!fault.empty()) std::fputs(writeGame(sample.game).c_str(), stdout);
        QVERIFY2(fault.empty(), concat("seed ", seed, ": ", fault).c_str());
        --count;
    }
}

std::string describeAll(const Game& game, const std::set<FindingKey>& findings) {
    std::string text;
    for (const auto& [code, place] : findings)
        text += concat("\n  ", wordFor(code), ": ", describe(game, place));
    return text;
}

bool hasScriptedText(const Program& program) {
    return std::ranges::any_of(program.declarations, [](const Declaration& variable) {
        return variable.scripted && variable.type == ValueType::Text;
    });
}

bool witnessShows(const RandomCase& sample, const CheckFinding& finding) {
    if (finding.code > Code::SoftLock) return finding.witness.empty();
    const WitnessReplay replay(sample.program, finding.witness);
    const auto path = std::ranges::mismatch(finding.path, replay.fired);
    if (!replay.failure.empty() || path.in1 != finding.path.end()) return false;
    const State& last = replay.run.state();
    if (finding.code == Code::StackOverflow) return replay.haltCode() == wordFor(finding.code);
    if (finding.code < Code::DeadEnd) {
        return replay.haltCode() == wordFor(finding.code) &&
               finding.place == Place::loop(last.stack.back().loop);
    }
    if (finding.place.transition && std::ranges::count(replay.fired, finding.place) == 0) return false;
    // The last step may continue to the game's end, and a witness has texts of its own.
    if (!replay.run.isRunning()) return true;
    const BruteForce::ExploredState* node = sample.expected.find(last);
    if (!node) return hasScriptedText(*sample.program);
    if (finding.code == Code::SoftLock) return !node->isWinnable;
    const bool hasContinued = replay.fired.size() > finding.path.size();
    return node->hasNoWayOut && (hasContinued || finding.place == Place::loop(last.stack.back().loop));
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

bool containsState(search::StateGraph& graph, const Program& program, State state) {
    const auto isFound = [&] {
        for (search::StateId id = 0; id < graph.size(); ++id) {
            if (graph.is(id, state)) return true;
        }
        return false;
    };
    // The search skips a start or a result that nothing listens for.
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
    forGames(4000, [&](const RandomCase& sample) -> std::string {
        const CheckReport report = check(sample.game, NoFiles(), noTimeLimit);
        std::set<FindingKey> findings;
        for (const CheckFinding& finding : report.findings) {
            findings.emplace(finding.code, finding.code == Code::StackOverflow ? Place() : finding.place);
            if (!witnessShows(sample, finding))
                return concat(describe(sample.game, finding), " is not shown by\n", finding.witness);
            ++seen[finding.code];
        }
        if (!report.complete) return report.summary;
        if (findings == sample.expected.findings) return "";
        return concat("found", describeAll(sample.game, findings), "\nand not",
                      describeAll(sample.game, sample.expected.findings));
    });
    if (QTest::currentTestFailed()) return;
    for (const std::string_view code : allowableCodes) {
        const int count = seen[*fromWord<Code>(code)];
        QVERIFY2(count >= 100, concat("The games have only ", count, " of ", code).c_str());
    }
}

void RandomTest::noPlayLeavesTheStatesFound() {
    forGames(2000, [](RandomCase& sample) {
        search::Budget budget(noTimeLimit);
        return withSlicer(*sample.program, budget, [&](const search::Slicer& slicer) -> std::string {
            search::StateSpace space(*sample.program, slicer.core(), budget);
            search::Exploration exploration(space);
            for (int play = 0; play < 4; ++play) {
                Run run(sample.program, {.runBodies = false});
                for (; run.isRunning() && run.stepNumber() < 50; takeRandomStep(sample.dice, run)) {
                    // A text that the game does not name may have any number in a run.
                    const auto isNamed = [&](const char* text) {
                        return sample.program->texts.find(text).has_value();
                    };
                    if (hasScriptedText(*sample.program) && !(isNamed("a") && isNamed("b"))) break;
                    if (containsState(exploration.graph, *sample.program, run.state())) continue;
                    return concat("a play leaves them in step ", run.stepNumber());
                }
            }
            return "";
        });
    });
}

void RandomTest::coversAllThatCanFire() {
    forGames(1500, [](const RandomCase& sample) -> std::string {
        const Coverage coverage = cover(sample.game, noTimeLimit);
        std::set<Place> fired;
        for (const GeneratedPlay& play : coverage.plays) {
            const WitnessReplay replay(sample.program, play.text);
            if (!replay.failure.empty()) return concat(replay.failure, "\n", play.text);
            if (replay.run.halt().has_value() != play.halts)
                return concat("it is wrong on whether this halts:\n", play.text);
            fired.insert(replay.fired.begin(), replay.fired.end());
        }
        std::set<Place> expected;
        for (const TransitionId rule : sample.expected.fired) expected.insert(sample.program->places[rule]);
        const bool countsAgree = coverage.unfired.size() + fired.size() == sample.program->rules.size();
        return fired == expected && countsAgree ? coverage.whyIncomplete : "the plays fire other transitions";
    });
}

QTEST_APPLESS_MAIN(RandomTest)
#include "random_test.moc"
