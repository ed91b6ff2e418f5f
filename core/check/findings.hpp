#pragma once

#include "core/check/trap_analysis.hpp"

// Turns what the main search has found into findings. Each message names the cause, and then the cure.

namespace loopgraph::search {

/// Empty if the budget ran out before the play was found. The message then says less.
using WitnessPlay = std::optional<Playthrough>;

struct FindingList {
    /// Notes that the game has this fault. Returns false if it was already noted, or `allow` covers it.
    bool shouldReport(Code code, const Place& place);
    CheckFinding& add(Code code, const Place& place, std::string message, TransitionId blamed);
    CheckFinding& add(Code code, const Place& place, std::string message, TransitionId blamed,
                      const WitnessPlay& play);

    /// A shortest play to the state, and then that last move, if one is given.
    WitnessPlay playTo(StateId state, const Playthrough::MoveFilter& isLastMove = {});
    WitnessPlay playTo(const FaultyMove& faulty);

    Exploration& exploration;
    std::vector<CheckFinding> findings;
    std::map<Code, std::set<Place>> faults;
    std::size_t allowedCount = 0;
    std::size_t witnessBytes = 0;
};

/// The first state from which a transition, or a move that fires none, makes the ending unreachable.
struct PointOfNoReturn {
    StateId from;
    StateId to;
    TransitionId rule;
};
using PointsOfNoReturn = std::map<Place, PointOfNoReturn>;

PointsOfNoReturn findPointsOfNoReturn(StateGraph& graph, const std::vector<Winnability>& winnability);

void addRunTimeErrors(FindingList& list);
void addDeadEnds(FindingList& list, const Traps& traps);
void addSoftLocks(FindingList& list, const std::vector<Winnability>& winnability,
                  const PointsOfNoReturn& points);
/// These two need a complete exploration. `dead` are the transitions that are known never to fire.
void addUnreachableLoops(FindingList& list);
void addDeadTransitions(FindingList& list, std::span<const TransitionId> dead);

/// An index into Program::scopes.
std::uint32_t scopeOf(const Program& program, const Place& place);

// Parts of messages.

std::string loopName(const Program& program, LoopId loop);
std::string variableName(const Program& program, NameId name);
/// "`drop`", "the condition `lives == 0`".
std::string triggerName(const Transition& transition);
/// "`drop` in shaft", "the condition `lives == 0` in the group stages".
std::string transitionName(const Program& program, TransitionId rule);
/// " (3 moves from the start)".
std::string distanceOf(const WitnessPlay& play);
/// "a", "a and b", "a, b and c", "a, b, c and 4 more".
std::string listOf(std::vector<std::string> items, std::size_t most = 4);
std::string capitalised(std::string text);

// The summary of a check: what is proved, or why the search is incomplete and what to do about it.

/// `isTracked` is by name: whether any search has tracked the variable.
std::string describeProof(const FindingList& list, const std::vector<bool>& isTracked);
std::string describeInterruption(StateGraph& graph, Interruption cause);
std::string describeSampling(const StateGraph& graph);

}  // namespace loopgraph::search
