// The findings about losing the ending: `soft-lock`, `unwinnable-start` and `locked-out`.

#include <algorithm>

#include "core/check/winnability.hpp"
#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

constexpr Effort effortForLosableEndings = 1'500'000;

Explanation describeSoftLock(const StateGraph& graph, const Winnability& winnability,
                             const Playthrough* play) {
    constexpr std::string_view unawares = ", and the player plays on without knowing. ";
    if (!play) return {concat("This can make the ending unreachable", unawares, "Add a way back.")};
    const FatalMove move(graph, winnability, *play);
    const std::string cause =
        move.neededGuard.empty() ? ""
                                 : concat("soft-lock ", play->state.stack.back().loop, " ", move.neededGuard);
    return {concat(move.action, " makes the ending unreachable", distanceOf(play), unawares, move.cure),
            move.rule, cause, move.neededGuard};
}

/// Whether the transition continues a game, so that it should always lead to one that can be won.
bool continuesAGame(const Program& program, const CompiledTransition& rule) {
    bool continues = rule.verb == Verb::Load;
    forEachName(program, rule.guard, [&](NameId name) {
        const std::optional<VariableSlot> slot = findSlot(program, {}, name);
        continues |= slot && slot->declaration->saved;
    });
    return continues;
}

Explanation describeUnwinnableStart(const Program& program, TransitionId id, const Playthrough* play) {
    const CompiledTransition& rule = program.rules[id];
    const char* cure = rule.verb == Verb::Load
                           ? "Take the checkpoint only where the game can still be won, and check that no "
                             "`saved` variable remembers what it undoes."
                       : continuesAGame(program, rule)
                           ? "Make `saved` all that the rest of the game needs, or use a checkpoint."
                           : "Give it `reset`, or have it set what an earlier play has changed.";
    return {concat(capitalised(transitionName(program, id)), " can start a game that cannot be won",
                   distanceOf(play), ", and the player plays on without knowing. ", cure),
            id};
}

void findUnwinnableStarts(Diagnosis& diagnosis, const Winnability& winnability) {
    struct StartOutcomes {
        std::map<LoopId, Goal> lost;  // By the loop that it leads to.
        Goal winnable;
    };
    const StateGraph& graph = diagnosis.graph;
    const Program& program = diagnosis.program;
    std::map<TransitionId, StartOutcomes> starts;
    for (const auto& [node, states] : diagnosis.exploration.states()) {
        if (!graph.isOnTop(node, LoopKind::Title) && !graph.isOnTop(node, LoopKind::GameOver)) continue;
        for (const MoveId id : graph.nodes[node].outgoing) {
            const Move& move = graph.moves[id];
            if (!move.fires || move.fault) continue;
            graph.budget.tick();
            const bdd lost = statesAt(winnability.lost, move.to);
            if (!isEmpty(lost))
                starts[move.rule].lost[graph.nodes[move.to].top()].push_back(
                    {node, states & move.predecessorsOf(lost), id, lost});
            starts[move.rule].winnable.push_back(
                {node, states & move.predecessorsOf(statesAt(winnability.winnable, move.to))});
        }
    }
    for (const auto& [rule, outcomes] : starts) {
        Goal unwinnable;
        for (const auto& [loop, goal] : outcomes.lost) {
            Goal winnable = outcomes.winnable;
            for (const auto& [node, states] : winnability.winnable) {
                if (graph.nodes[node].top() == loop && continuesAGame(program, program.rules[rule]))
                    winnable.push_back({node, states});
            }
            if (diagnosis.exploration.reaches(winnable))
                unwinnable.insert(unwinnable.end(), goal.begin(), goal.end());
        }
        diagnosis.addIfReached(Code::UnwinnableStart, program.places[rule], std::move(unwinnable),
                               [&program, id = rule](const Playthrough* play) {
                                   return describeUnwinnableStart(program, id, play);
                               });
    }
}

Explanation describeLockOut(const Program& program, const Playthrough* play) {
    std::vector<std::string> changed;
    const std::span<const Declaration> variables = program.gameVariables.of(program.declarations);
    for (std::size_t i = 0; play && i < variables.size(); ++i) {
        if (variables[i].saved && play->state.values[i] != variables[i].initial)
            changed.push_back(variableName(program, variables[i].name));
    }
    const std::string kept = changed.empty() ? "what it has saved" : concat("the saved ", listOf(changed));
    return {concat("A play can leave a save with which no later launch reaches an ending", distanceOf(play),
                   ". Have a new game set ", kept, " back.")};
}

/// `finishing` can reach an ending without relaunching.
void findLockOut(Diagnosis& diagnosis, const StateSet& finishing) {
    Exploration& exploration = diagnosis.exploration;
    const SingleState first = diagnosis.graph.firstState();
    const StateSet closed =
        diagnosis.statesWhere([&](StackId node) { return diagnosis.graph.nodes[node].isClosed; });
    if (closed.empty() || !first.values.isIn(statesAt(finishing, first.node))) return;
    StateSet hopeful = finishing;
    for (const auto& [node, states] : diagnosis.frontier) addStates(hopeful, node, states);
    hopeful = exploration.leadingTo(hopeful, exploration.states(), {});
    Goal goal;
    for (const auto& [node, states] : difference(closed, hopeful, diagnosis.graph.budget))
        goal.push_back({node, states, diagnosis.graph.nodes[node].outgoing.front()});
    diagnosis.addIfReached(
        Code::LockedOut, Place::loop(diagnosis.program.start), std::move(goal),
        [&program = diagnosis.program](const Playthrough* play) { return describeLockOut(program, play); });
}

/// Whether every play that goes on can reach an ending, or a `game-over` that closes the game.
bool canAlwaysFinish(Diagnosis& diagnosis, StateSet finishing) {
    const StateSet& all = diagnosis.exploration.states();
    const StateGraph& graph = diagnosis.graph;
    for (const Move& move : graph.moves) {
        if (move.fires && !move.fault && graph.nodes[move.to].stack.empty() &&
            graph.isOnTop(move.from, LoopKind::GameOver))
            addStates(finishing, move.from, move.guard & statesAt(all, move.from));
    }
    const StateSet playing =
        diagnosis.statesWhere([&](StackId node) { return !graph.nodes[node].stack.empty(); });
    finishing = diagnosis.exploration.leadingTo(finishing, playing, unlessItRelaunches);
    return !diagnosis.exploration.reaches(goalOf(difference(playing, finishing, graph.budget)));
}

/// A quick way to find most losses: from the last stage before one ending, the others are usually gone.
void markEndingsLostOnTheWayTo(Diagnosis& diagnosis, LoopId ending) {
    StateGraph& graph = diagnosis.graph;
    std::vector<SingleState> states = diagnosis.exploration
                                          .pathTo(goalOf(diagnosis.statesWhere([&](StackId node) {
                                              return graph.nodes[node].top() == ending;
                                          })))
                                          .states;
    std::erase_if(states, [&](const SingleState& state) {
        return !graph.isOnTop(state.node, LoopKind::Stage) ||
               !state.values.isIn(graph.nodes[state.node].atRest);
    });
    if (states.empty()) return;
    SetSearch ahead(graph, {.follows = [&](const Move& move) {
                        return isInPlay(graph, move.from) ? unlessItRelaunches(move) : bddfalse;
                    }});
    ahead.add(states.back().node, graph.setOf(states.back()));
    ahead.run();
    for (auto& entry : diagnosis.isLosable) {
        if (std::ranges::none_of(ahead.states(), [&](const auto& each) {
                return graph.nodes[each.first].top() == entry.first;
            }))
            entry.second = true;
    }
}

}  // namespace

void findSoftLocks(Diagnosis& diagnosis) {
    if (!hasEnding(diagnosis.program)) return;
    const StateGraph& graph = diagnosis.graph;
    const auto winnability = std::make_shared<const Winnability>(
        diagnosis,
        diagnosis.statesWhere([&](StackId node) { return graph.isOnTop(node, LoopKind::Ending); }));
    for (auto& [place, goal] : winnability->pointsOfNoReturn(graph)) {
        diagnosis.addIfReached(Code::SoftLock, place, std::move(goal),
                               [&graph, winnability](const Playthrough* play) {
                                   return describeSoftLock(graph, *winnability, play);
                               });
    }
    findUnwinnableStarts(diagnosis, *winnability);
    const StateSet finishing = diagnosis.exploration.leadingTo(
        winnability->winnable, diagnosis.exploration.states(), unlessItRelaunches);
    findLockOut(diagnosis, finishing);
    if (diagnosis.exploration.isClosed() && !diagnosis.has(Code::SoftLock))
        diagnosis.canAlwaysFinish = canAlwaysFinish(diagnosis, finishing);
}

void findLosableEndings(Diagnosis& diagnosis) {
    const StateGraph& graph = diagnosis.graph;
    for (LoopId loop = 0; loop < diagnosis.isReached.size(); ++loop) {
        if (diagnosis.isReached[loop] && diagnosis.program.loops[loop].kind == LoopKind::Ending)
            diagnosis.isLosable[loop];
    }
    if (diagnosis.isLosable.size() < 2) return diagnosis.isLosable.clear();
    graph.budget.attempt(effortForLosableEndings, [&] {
        for (const auto& [ending, isLosable] : diagnosis.isLosable)
            markEndingsLostOnTheWayTo(diagnosis, ending);
    });
    for (auto& entry : diagnosis.isLosable) {
        if (entry.second) continue;
        graph.budget.attempt(effortForLosableEndings / std::ssize(diagnosis.isLosable), [&] {
            const Winnability winnability(diagnosis, diagnosis.statesWhere([&](StackId node) {
                return graph.nodes[node].top() == entry.first;
            }));
            entry.second = diagnosis.exploration.reaches(goalOf(winnability.lost));
        });
    }
}

}  // namespace loopgraph::search
