#include "core/check/check.hpp"

#include <algorithm>

#include "core/check/script_faults.hpp"
#include "core/check/summary.hpp"
#include "core/check/wording.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

using namespace search;

constexpr Effort effortToCountStates = 2'000'000;

/// Checks a game that has no errors in its file.
class Checker {
public:
    Checker(const Program& program, const Files& files, Budget& budget)
        : program_(program),
          budget_(budget),
          scriptFaults_(findScriptFaults(program.game, files, budget)),
          exploration_(
              program, budget,
              [this](StackId node, const bdd&) { return leakFinder_.notice(exploration_.graph, node); },
              [this] { return leakFinder_.tryNoticed(exploration_); }) {}

    void check(CheckReport& report) {
        exploration_.solve([this] { return diagnose(); });
        report.complete = isComplete_;
        report.rules = best_->rules;
        budget_.allowShares(1, 1);
        addFindings(report.findings);
        if (const auto cause = interruption_ ? interruption_ : exploration_.interruption;
            cause && !isComplete_) {
            report.ranOutOfTime = cause != Interruption::Memory;
            report.summary = describeInterruption(exploration_, *cause);
        } else if (!isComplete_) {
            report.summary =
                "The search stopped at the loops that pile up, as they do so without end. Fix that, and the "
                "rest will be checked.";
        } else {
            budget_.attempt(effortToCountStates, [&] {
                constexpr long double most = std::numeric_limits<double>::max();
                if (exploration_.isExact())
                    report.states = static_cast<double>(std::min(exploration_.countStates(), most));
            });
            budget_.attempt(anyEffort, [&] { findLosableEndings(*best_); });
            report.summary = describeProof(*best_, report.states);
        }
    }

private:
    /// Returns whether the diagnosis is complete. If not, the one with the most faults is kept.
    bool diagnose() {
        auto diagnosis = std::make_unique<Diagnosis>(exploration_);
        for (const FoundFault& fault : scriptFaults_) diagnosis->add(fault);
        interruption_.reset();
        const auto finishes = [&](const std::function<void(Diagnosis&)>& analysis) {
            const std::optional<Interruption> cause =
                budget_.attempt(anyEffort, [&] { analysis(*diagnosis); });
            if (cause) interruption_ = cause;
            return !cause;
        };
        finishes([&](Diagnosis& each) { findRunTimeErrors(each, leakFinder_.leaks); });
        finishes(findUnusedParts);
        if (finishes([&](Diagnosis& each) { each.frontier = exploration_.frontier(); })) {
            // A stage is only stranded if it is no dead end.
            if (finishes(findDeadEnds)) finishes(findStrandedStages);
            finishes(findSoftLocks);
            finishes(judgeRules);
        }
        isComplete_ = !interruption_ && exploration_.isClosed();
        if (isComplete_ || !best_ || diagnosis->faults.size() >= best_->faults.size())
            best_ = std::move(diagnosis);
        return isComplete_;
    }

    /// Returns its cause too.
    std::pair<CheckFinding, std::string> findingFor(const FoundFault& fault) {
        std::optional<Playthrough> play;
        std::optional<GeneratedPlay> file;
        const std::optional<Interruption> cause = budget_.attempt(anyEffort, [&] {
            if (!fault.findPlay) return;
            play = fault.findPlay();
            file = playFileFor(program_, *play, Expectations::Without, budget_);
        });
        Explanation explanation = fault.explain(play ? &*play : nullptr);
        CheckFinding finding{{fault.code, fault.place, std::move(explanation.message)}};
        if (fault.place.isRule()) finding.rule = program_.game.rules[fault.place.index].id;
        if (explanation.blamed != none) finding.blamed = program_.places[explanation.blamed];
        finding.neededGuard = std::move(explanation.neededGuard);
        finding.script = std::move(explanation.script);
        if (play) {
            finding.message += describeWrites(*play);
            finding.path = play->firedPlaces();
        }
        if (file) {
            // A fault at the very start needs no line, but an empty witness would read as none.
            finding.witness = file->text.empty() ? "# The game starts like this.\n" : std::move(file->text);
        } else if (fault.findPlay) {
            finding.message += cause && cause != Interruption::Effort
                                   ? " The budget left no room for a witness."
                                   : " No play file can hold its play, so it has no witness.";
        }
        budget_.addBytes(2 * (finding.witness.size() + finding.path.size() * sizeof(Place)));
        return {std::move(finding), std::move(explanation.cause)};
    }

    std::string describeWrites(const Playthrough& play) const {
        std::vector<std::string> written;
        for (const PlayedMove& move : play.moves) {
            for (const ScriptWrite& write : move.writes) {
                std::string name = variableName(program_, write.variable->name);
                if (std::ranges::count(written, name) == 0) written.push_back(std::move(name));
            }
        }
        return written.empty() ? ""
                               : concat(" This rests on what a script might write to ", listOf(written), ".");
    }

    void addFindings(std::vector<CheckFinding>& findings) {
        // A transition that never fires goes before the loops behind it, whose cause it is.
        std::ranges::stable_sort(best_->faults, {}, [](const FoundFault& fault) {
            return std::pair(fault.code == Code::DeadTransition ? Code::UnreachableLoop : fault.code,
                             fault.rank);
        });
        std::map<std::string, std::size_t> problemOf;
        for (const FoundFault& fault : best_->faults) {
            auto [finding, cause] = findingFor(fault);
            finding.problem =
                cause.empty() ? findings.size() : problemOf.try_emplace(cause, findings.size()).first->second;
            findings.push_back(std::move(finding));
        }
        std::ranges::stable_sort(findings, {}, &CheckFinding::problem);
    }

    const Program& program_;
    Budget& budget_;
    std::vector<FoundFault> scriptFaults_;
    Exploration exploration_;
    LeakFinder leakFinder_;
    std::unique_ptr<Diagnosis> best_;
    std::optional<Interruption> interruption_;
    bool isComplete_ = false;
};

}  // namespace

CheckReport check(const Game& game, const Files& files, const CheckOptions& options) {
    CheckReport draft{.rules = std::vector<RuleStatus>(game.rules.size())};
    const std::vector<GameFinding> problems = findProblems(game, files);
    for (const GameFinding& problem : problems)
        draft.findings.push_back({problem, {}, {}, {}, {}, draft.findings.size()});
    if (anyError(problems)) {
        draft.summary = "No play was followed: the errors in the file come first.";
        return draft;
    }
    try {
        const std::shared_ptr<const Program> program = compile(game);
        Budget budget(options);
        CheckReport report = draft;
        Checker(*program, files, budget).check(report);
        return report;
    } catch (const Interruption& cause) {
        draft.ranOutOfTime = cause == Interruption::Time;
        draft.summary =
            cause == Interruption::Cancelled ? "The check was cancelled."
            : cause == Interruption::FailedAllocation
                ? "The computer's memory ran out before the check reached its limit. Try a lower --memory."
                : "The budget ran out before the search could begin.";
        return draft;
    }
}

}  // namespace loopgraph
