#include "core/check/check.hpp"

#include "core/check/summary.hpp"
#include "core/model/problems.hpp"

namespace loopgraph {
namespace {

using namespace search;

// A search that uses up its time must leave some for analysing what it has found.
constexpr double shareOfSearch = 0.8;
constexpr double shareOfSearchAndAnalysis = 0.95;

/// Checks a sound game, given what its variables depend on.
class Checker {
public:
    Checker(std::shared_ptr<const Program> program, const Dependencies& dependencies, Budget& budget,
            CheckReport report)
        : program_(std::move(program)),
          dependencies_(dependencies),
          budget_(budget),
          report_(std::move(report)),
          findings_(*program_, report_.findings),
          namesRead_(dependencies.core().names) {}

    CheckReport check() && {
        StateSpace space(*program_, dependencies_.core(), budget_);
        Exploration survey(space);
        if (!survey.isComplete()) shortfall_ = whyIncomplete(space, survey);
        // Witnesses come last, as a large trap has enough of them to use up any budget.
        const std::vector<TransitionId> dead =
            survey.isComplete() ? findDeadRules(survey) : std::vector<TransitionId>();
        budget_.allowUntil(shareOfSearchAndAnalysis);
        orFallShort(space, survey.graph(), [&] { addBadPlays(program_, space, survey, findings_); });
        if (survey.isComplete()) {
            addUnreachableLoops(*program_, survey, findings_);
            addDeadTransitions(*program_, survey, dead, findings_);
        }
        report_.complete = shortfall_.empty();
        report_.summary =
            report_.complete ? describeProof(*program_, findings_, namesRead_, budget_.states()) : shortfall_;
        return std::move(report_);
    }

private:
    std::string whyIncomplete(StateSpace& space, Exploration& survey) const {
        if (survey.interruption) return describeShortfall(space, survey.graph(), *survey.interruption);
        return survey.sampled() != none ? describeSampling(*program_, survey.sampled())
                                        : std::string(stoppedAtLeak);
    }

    /// Says whether the work got done.
    template <class Work>
    bool orFallShort(StateSpace& space, const StateGraph& graph, Work&& work) {
        try {
            work();
            return true;
        } catch (const Interruption& cause) {
            if (cause == Interruption::Cancelled) throw;
            if (shortfall_.empty()) shortfall_ = describeShortfall(space, graph, cause);
            return false;
        }
    }

    std::vector<TransitionId> findDeadRules(Exploration& survey) {
        std::vector<bool> isReached(program_->scopes.size());
        for (LoopId loop = 0; loop < program_->loops.size(); ++loop) {
            for (std::uint32_t scope = loop; survey.reached[loop] && scope != none;
                 scope = program_->scopes[scope].outer) {
                isReached[scope] = true;
            }
        }
        std::vector<TransitionId> doubtful;
        for (std::uint32_t scope = 0; scope < isReached.size(); ++scope) {
            const IndexRange rules = isReached[scope] ? program_->scopes[scope].rules : IndexRange();
            for (TransitionId rule = rules.begin; rule < rules.end; ++rule) doubtful.push_back(rule);
        }
        std::vector<TransitionId> dead;
        const auto decide = [&](const Slice& slice) {
            std::erase_if(doubtful, [&](TransitionId rule) {
                if (slice.rules[rule] && !survey.fired[rule]) dead.push_back(rule);
                return slice.rules[rule];
            });
        };
        decide(dependencies_.core());
        budget_.hold(survey.graph().bytesInUse());
        while (!doubtful.empty()) {
            StateSpace space(*program_, dependencies_.coreWith(doubtful.front()), budget_);
            if (!tryToFire(space, doubtful, survey.fired)) break;
            decide(space.slice);
        }
        budget_.hold(0);
        std::ranges::sort(dead);
        return dead;
    }

    /// Searches until those of the rules that the slice covers have all fired. Says whether it is now known
    /// that the others of them never do.
    bool tryToFire(StateSpace& space, std::span<const TransitionId> rules, std::vector<bool>& fired) {
        for (NameId name = 0; name < namesRead_.size(); ++name) {
            if (space.slice.names[name]) namesRead_[name] = true;
        }
        auto left = std::ranges::count_if(
            rules, [&](TransitionId rule) { return space.slice.rules[rule] && !fired[rule]; });
        BreadthFirstSearch search(
            space, space.mover.firstState(), [&](StateId /*from*/, const Move& move, const State& /*after*/) {
                left -= static_cast<std::ptrdiff_t>(noteFired(space.slice, move, fired));
            });
        const bool hasEnded = orFallShort(space, search.graph(), [&] {
            while (left > 0 && !search.isDone()) search.expandNext();
        });
        if (!hasEnded || left == 0 || search.sampled() == none) return hasEnded;
        shortfall_ = describeSampling(*program_, search.sampled());
        return false;
    }

    std::shared_ptr<const Program> program_;
    const Dependencies& dependencies_;
    Budget& budget_;
    CheckReport report_;
    Findings findings_;
    std::vector<bool> namesRead_;
    std::string shortfall_;  // Empty as long as nothing has been left out.
};

}  // namespace

CheckReport check(const Game& game, const Files& files, const CheckOptions& options) {
    Budget budget(options);
    CheckReport report;
    const std::vector<Finding> problems = findProblems(game, files);
    for (const Finding& problem : problems)
        report.findings.push_back({problem, {}, {}, {}, report.findings.size()});
    if (anyError(problems)) {
        report.summary = "No play was followed: the errors in the file come first.";
        return report;
    }
    try {
        const std::shared_ptr<const Program> program = compile(game);
        report = withDependencies(*program, budget, [&](const Dependencies& dependencies) {
            budget.allowUntil(shareOfSearch);
            return Checker(program, dependencies, budget, report).check();
        });
    } catch (const Interruption& cause) {
        report.summary = cause == Interruption::Cancelled
                             ? "The check was cancelled."
                             : "The budget ran out before the search could begin.";
    }
    report.states = budget.states();
    return report;
}

}  // namespace loopgraph
