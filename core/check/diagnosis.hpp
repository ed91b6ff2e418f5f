#pragma once

#include "core/check/playthrough.hpp"
#include "core/check/stack_leaks.hpp"
#include "core/symbolic/exploration.hpp"

namespace loopgraph::search {

/// A message names the cause, and then the cure.
struct Explanation {
    std::string message;
    TransitionId blamed = none;
    std::string cause = {};  ///< Findings for which it is the same read as one, unless it is empty.
    std::string neededGuard = {};
    ScriptMention script = {};
};

/// A finding before its witness is made. Witnesses come last, as a large game has enough of them to use up
/// any budget.
struct FoundFault {
    /// The play is null if the finding has none, or if the budget has ended first.
    using Explainer = std::function<Explanation(const Playthrough* play)>;

    Code code;
    Place place;
    Explainer explain;
    std::function<Playthrough()> findPlay = {};
    std::size_t rank = 0;  ///< Among those with its code or its cause, the lowest is shown first.
};

/// What is wrong with a game, as far as an exploration shows. It is all true even if that is not closed,
/// since a state whose moves are not all known is assumed to lead anywhere.
struct Diagnosis {
    explicit Diagnosis(Exploration& explored);

    bool has(Code code) const { return places.contains(code); }
    bool has(Code code, const Place& place) const { return has(code) && places.at(code).contains(place); }
    /// Does nothing if the place has that fault already.
    void add(FoundFault fault);
    /// Adds the fault if some play meets the goal, and returns whether one does.
    bool addIfReached(Code code, const Place& place, Goal goal, FoundFault::Explainer explain);
    /// The states of the nodes that pass the test.
    StateSet statesWhere(const std::function<bool(StackId)>& isWanted) const;

    Exploration& exploration;
    StateGraph& graph;
    const Program& program;
    StateSet frontier;

    std::vector<FoundFault> faults;  ///< Without those that `allow` hides.
    std::map<Code, std::set<Place>> places;
    std::size_t allowedCount = 0;
    std::vector<RuleStatus> rules;
    std::vector<bool> isReached;  ///< By loop.
    std::optional<bool> canAlwaysFinish;
    /// For each ending that is reached, if there are several: whether it can be lost, where that is known.
    std::map<LoopId, std::optional<bool>> isLosable;
};

Goal goalOf(const StateSet& states);

// The analyses, in the order in which they run. Each may throw Interruption.

void findRunTimeErrors(Diagnosis& diagnosis, const std::vector<StackOverflow>& leaks);
void findUnusedParts(Diagnosis& diagnosis);
void findDeadEnds(Diagnosis& diagnosis);
void findSoftLocks(Diagnosis& diagnosis);
void findStrandedStages(Diagnosis& diagnosis);
void judgeRules(Diagnosis& diagnosis);
/// It only adds to the summary.
void findLosableEndings(Diagnosis& diagnosis);

/// An index into Program::scopes.
std::uint32_t scopeAt(const Program& program, const Place& place);
/// Whether the `allow` of that loop or group, or of a group around it, hides the finding.
bool isAllowed(const Program& program, Code code, const Place& place);
bool hasEnding(const Program& program);
/// Whether some declaration of the name is `scripted`.
bool isScripted(const Program& program, NameId name);

}  // namespace loopgraph::search
