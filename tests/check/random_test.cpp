// Compares the search, with all its shortcuts, with a brute-force one on random games.

#include <cstdio>

#include <QTest>

#include "core/check/check.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "tests/check/brute_force.hpp"
#include "tests/check/random_game.hpp"
#include "tests/check/replay.hpp"
#include "tests/support/games.hpp"
#include "tests/support/query.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::size_t mostStates = 600;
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
        if (!fault.empty()) std::puts((writeGame(sample.game) + fault).c_str());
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

/// A play file can only close the game between two steps, and a timer that is due at once fires within one.
bool mayLackWitness(const RandomCase& sample, const CheckFinding& finding) {
    const std::vector<std::int64_t>& timers = sample.program->timerMicroseconds;
    return !timers.empty() && finding.message.find("in a later launch") != std::string::npos;
}

bool witnessShows(const RandomCase& sample, const CheckFinding& finding) {
    using enum Code;
    const bool neverHappens = finding.message.find("no play makes") != std::string::npos;
    if (finding.code == UnreachableLoop || finding.code == DeadTransition || neverHappens)
        return finding.witness.empty();
    if (finding.witness.empty()) return mayLackWitness(sample, finding);
    const WitnessReplay replay(sample.program, finding.witness);
    const auto path = std::ranges::mismatch(finding.path, replay.fired);
    if (!replay.failure.empty() || path.in1 != finding.path.end()) return false;
    const State& last = replay.run.state();
    if (finding.code == StackOverflow) return replay.haltCode() == wordFor(finding.code);
    if (finding.code == MissingVariable || finding.code == DivisionByZero)
        return replay.haltCode() == wordFor(finding.code) &&
               finding.place == Place::loop(last.stack.back().loop);
    if (finding.place.transition && std::ranges::count(replay.fired, finding.place) == 0) return false;
    if (finding.code == LockedOut) return finding.witness.ends_with("relaunch\n");
    // The last step may continue to the game's end, and a witness has texts of its own.
    const bool hasContinued = replay.fired.size() > finding.path.size();
    if (!replay.run.isRunning()) return true;
    const BruteForce::ExploredState* node = sample.expected.find(last);
    if (!node) return hasScriptedText(*sample.program);
    if (finding.code == SoftLock || finding.code == UnwinnableStart) return !node->isWinnable;
    if (finding.code == BrokenRule) {
        const CompiledGameRule& rule = sample.program->gameRules[finding.place.index];
        return hasContinued ||
               queryHolds(*sample.program, last, rule.expression) == (rule.kind == RuleKind::Never);
    }
    return (finding.code == Stranded || node->hasNoWayOut) &&
           (hasContinued || finding.place == Place::loop(last.stack.back().loop));
}

/// Returns what is wrong, if anything.
std::string compareCheck(const RandomCase& sample, const CheckOptions& options, std::map<Code, int>& seen) {
    const Game& game = sample.game;
    const CheckReport report = check(game, NoFiles(), options);
    std::set<FindingKey> findings;
    for (const CheckFinding& finding : report.findings) {
        ++seen[finding.code];
        if (finding.code == Code::ClampedRule) continue;
        findings.emplace(finding.code, finding.code == Code::StackOverflow ? Place() : finding.place);
        if (!witnessShows(sample, finding))
            return concat(describe(game, finding), " is not shown by\n", finding.witness);
    }
    if (!report.complete) return report.summary;
    if (findings == sample.expected.findings) return "";
    return concat("found", describeAll(game, findings), "\nand not",
                  describeAll(game, sample.expected.findings));
}

std::string compareReach(const RandomCase& sample) {
    for (std::size_t i = 0; i < sample.game.rules.size(); ++i) {
        const auto holds = [&](const BruteForce::ExploredState& node) {
            return queryHolds(*sample.program, node.state, sample.program->gameRules[i].expression);
        };
        const std::string expression = sample.game.rules[i].expression();
        if (reach(sample.game, expression, noTimeLimit).isReachable !=
            std::ranges::any_of(sample.expected.states(), holds))
            return "it is wrong on " + expression;
    }
    return "";
}

std::string compareCover(const RandomCase& sample, int& gaps) {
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
    // As with witnesses, no play file may be able to close the game before a timer.
    if (!coverage.whyIncomplete.empty() && !sample.program->timers.empty() &&
        std::ranges::includes(expected, fired)) {
        ++gaps;
        return "";
    }
    return fired == expected && countsAgree ? coverage.whyIncomplete : "the plays fire other transitions";
}

std::string comparePlaysFromEachLoop(const RandomCase& sample) {
    const std::vector<std::string> plays = playsFromEachLoop(sample.game, noTimeLimit);
    for (LoopId loop = 0; loop < plays.size(); ++loop) {
        const auto hasOnTop = [&](const State& state) {
            return !state.stack.empty() && state.stack.back().loop == loop;
        };
        if (std::ranges::any_of(sample.expected.states(), hasOnTop, &BruteForce::ExploredState::state) ==
            plays[loop].empty())
            return concat("it is wrong on loop ", loop);
        if (plays[loop].empty()) continue;
        const Play play = readPlay(Source("play", plays[loop]), *sample.program);
        struct : RunObserver {
            void entered(const Run& run) override { stacks.push_back(run.stackJson()); }
            std::vector<std::string> stacks;
        } observer;
        const Run started(sample.program,
                          {.saved = play.saved, .startStack = play.startStack, .observers = {&observer}});
        const std::string id = jsonString(sample.game.loops[loop].id);
        const std::size_t top = play.startStack.rfind(R"("loop": )");
        if (std::ranges::count(observer.stacks, play.startStack) == 0 ||
            play.startStack.find(id, top) != top + 8)
            return "it does not start there: " + plays[loop];
    }
    return "";
}

}  // namespace

class RandomTest : public QObject {
    Q_OBJECT

private slots:
    void answersAsBruteForceDoes() {
        using enum Code;
        std::map<Code, int> seen;
        int gapsInCover = 0;
        forGames(3000, [&](const RandomCase& sample) {
            std::string fault = compareCheck(sample, noTimeLimit, seen);
            if (fault.empty())
                fault = compareCheck(sample, {.seconds = 600, .forgetsAllVariables = true}, seen);
            if (fault.empty()) fault = compareReach(sample);
            if (fault.empty()) fault = comparePlaysFromEachLoop(sample);
            return fault.empty() ? compareCover(sample, gapsInCover) : fault;
        });
        if (QTest::currentTestFailed()) return;
        QVERIFY2(gapsInCover < 30, concat(gapsInCover, " games are not covered").c_str());
        for (const Code code :
             {BrokenRule, ClampedRule, StackOverflow, MissingVariable, DivisionByZero, DeadEnd, SoftLock,
              UnreachableLoop, DeadTransition, UnwinnableStart, LockedOut, Stranded}) {
            QVERIFY2(seen[code] >= 10,
                     concat("The games have only ", seen[code], " of ", wordFor(code)).c_str());
        }
    }
};

QTEST_APPLESS_MAIN(RandomTest)
#include "random_test.moc"
