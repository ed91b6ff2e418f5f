#include "core/check/check.hpp"

#include "core/check/findings.hpp"
#include "core/model/problems.hpp"

namespace loopgraph {
namespace {

using namespace search;

// A search that uses up its time must leave some for analysing what it has found.
constexpr double shareOfSearch = 0.8;
constexpr double shareOfSearchAndAnalysis = 0.95;

/// Checks a game that has no errors in its file.
class Checker {
public:
    Checker(const Program& program, const Slicer& slicer, Budget& budget)
        : slicer_(slicer), space_(program, slicer.core(), budget) {}

    CheckReport check(std::vector<CheckFinding> problems) {
        StateGraph& graph = exploration_.graph;
        std::vector<TransitionId> dead;
        if (exploration_.isComplete()) {
            dead = findDeadTransitions();
        } else if (exploration_.interruption) {
            whyIncomplete_ = describeInterruption(graph, *exploration_.interruption);
        } else if (graph.sampled != none) {
            whyIncomplete_ = describeSampling(graph);
        } else {
            whyIncomplete_ =
                "The search stopped at the leak, which builds stacks without end. Fix it, and the rest will "
                "be checked.";
        }
        // Witnesses come last, as a large trap has enough of them to use up any budget.
        FindingList list{exploration_, std::move(problems)};
        space_.budget.allowUntil(shareOfSearchAndAnalysis);
        addFindingsWithWitnesses(list);
        if (exploration_.isComplete()) {
            addUnreachableLoops(list);
            addDeadTransitions(list, dead);
        }
        const bool isComplete = whyIncomplete_.empty();
        return {isComplete, 0, std::move(list.findings),
                isComplete ? describeProof(list, isTracked_) : whyIncomplete_};
    }

private:
    /// Returns whether the work was finished. If not, the check is incomplete.
    bool finishes(StateGraph& graph, auto&& work) {
        const std::optional<Interruption> cause = withinBudget(work);
        if (cause && whyIncomplete_.empty()) whyIncomplete_ = describeInterruption(graph, *cause);
        return !cause;
    }

    void addFindingsWithWitnesses(FindingList& list) {
        // These need no analysis, and so are reported even if that runs out of time.
        addRunTimeErrors(list);
        Traps traps;
        std::vector<Winnability> winnability;
        PointsOfNoReturn points;
        finishes(exploration_.graph, [&] {
            traps = findTraps(exploration_.graph);
            winnability = findWinnability(exploration_.graph);
            points = findPointsOfNoReturn(exploration_.graph, winnability);
        });
        space_.budget.allowUntil(1);
        addDeadEnds(list, traps);
        addSoftLocks(list, winnability, points);
    }

    std::vector<TransitionId> findDeadTransitions() {
        const Program& program = space_.program;
        std::vector<TransitionId> undecided;
        for (TransitionId rule = 0; rule < program.rules.size(); ++rule) {
            if (!exploration_.reachedIn[scopeOf(program, program.places[rule])].empty())
                undecided.push_back(rule);
        }
        std::vector<TransitionId> dead;
        const auto decide = [&](const Slice& slice) {
            std::erase_if(undecided, [&](TransitionId rule) {
                if (slice.rules[rule] && !exploration_.fired[rule]) dead.push_back(rule);
                return slice.rules[rule];
            });
        };
        decide(slicer_.core());
        space_.budget.reservedBytes = exploration_.graph.bytesInUse();
        while (!undecided.empty()) {
            StateSpace wider(program, slicer_.coreWith(undecided.front()), space_.budget);
            if (!tryToFire(wider, undecided)) break;
            decide(wider.slice);
        }
        space_.budget.reservedBytes = 0;
        std::ranges::sort(dead);
        return dead;
    }

    /// Searches until all of those transitions that are in the slice have fired. Returns whether it is now
    /// certain that the ones that have not fired never do.
    bool tryToFire(StateSpace& space, std::span<const TransitionId> rules) {
        for (NameId name = 0; name < isTracked_.size(); ++name) {
            if (space.slice.names[name]) isTracked_[name] = true;
        }
        std::vector<bool>& fired = exploration_.fired;
        auto left = std::ranges::count_if(
            rules, [&](TransitionId id) { return space.slice.rules[id] && !fired[id]; });
        StateGraph graph(space, space.firstState(), [&](StateId, const Move& move, const State&) {
            left -= static_cast<std::ptrdiff_t>(markFired(space.slice, move, fired));
        });
        const bool hasEnded = finishes(graph, [&] {
            while (left > 0 && !graph.isDone()) graph.expandNext();
        });
        if (!hasEnded || left == 0 || graph.sampled == none) return hasEnded;
        whyIncomplete_ = describeSampling(graph);
        return false;
    }

    const Slicer& slicer_;
    StateSpace space_;
    Exploration exploration_{space_};
    std::vector<bool> isTracked_ = space_.slice.names;
    std::string whyIncomplete_;
};

}  // namespace

CheckReport check(const Game& game, const Files& files, const CheckOptions& options) {
    Budget budget(options);
    CheckReport report;
    const std::vector<GameFinding> problems = findProblems(game, files);
    for (const GameFinding& problem : problems)
        report.findings.push_back({problem, {}, {}, {}, report.findings.size()});
    if (anyError(problems)) {
        report.summary = "No play was followed: the errors in the file come first.";
        return report;
    }
    try {
        const std::shared_ptr<const Program> program = compile(game);
        report = withSlicer(*program, budget, [&](const Slicer& slicer) {
            budget.allowUntil(shareOfSearch);
            return Checker(*program, slicer, budget).check(report.findings);
        });
    } catch (const Interruption& cause) {
        report.summary = cause == Interruption::Cancelled
                             ? "The check was cancelled."
                             : "The budget ran out before the search could begin.";
    }
    report.states = budget.states;
    return report;
}

}  // namespace loopgraph
