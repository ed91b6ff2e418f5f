#include "core/check/findings.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

std::string whyNoWayOut(const Program& program, LoopId loop) {
    TransitionId guarded = none;
    TransitionId leaving = none;
    forEachTransition(program, loop, [&](TransitionId id) {
        const CompiledTransition& rule = program.rules[id];
        if (rule.verb == Verb::Stay || rule.verb == Verb::Restart) return;
        if (rule.guard != none && guarded == none) guarded = id;
        if (rule.verb == Verb::Quit || rule.verb == Verb::Exit) leaving = std::min(leaving, id);
    });
    if (guarded != none)
        return concat(transitionName(program, guarded), " needs ", cited(*program.transition(guarded).guard));
    if (leaving == none) return "no transition takes the player out of it";
    const bool quits = program.rules[leaving].verb == Verb::Quit;
    return transitionName(program, leaving) + (quits ? " only quits the game" : " has no loop to go back to");
}

void addTrap(FindingList& list, const Traps& traps, std::span<const StateId> entries) {
    const Program& program = list.exploration.program;
    StateGraph& graph = list.exploration.graph;
    std::vector<std::string> names;
    for (const StateId entry : entries) names.push_back(loopName(program, graph.top(entry).loop));
    const std::string where = (entries.size() == 1 ? "in " : "going round ") + listOf(names);
    const std::size_t problem = list.findings.size();
    for (const StateId entry : entries) {
        const LoopId loop = graph.top(entry).loop;
        if (!list.shouldReport(Code::DeadEnd, Place::loop(loop))) continue;
        const WitnessPlay play = list.playTo(entry);
        const std::string cure = entries.size() == 1 ? concat(": ", whyNoWayOut(program, loop),
                                                              ". Add a way out, or mark the loop")
                                                     : ". Add a way out of one of them, or mark one";
        const std::string message = concat("The player can get stuck ", where, " for good", distanceOf(play),
                                           cure, " `home` if play may stay there.");
        // The transition to blame is the first after which every play ends in a trap.
        const std::vector<StateId> path = play ? graph.pathTo(entry) : std::vector<StateId>();
        const auto doomed = std::ranges::find_if(path, [&](StateId state) { return traps.isDoomed[state]; });
        const TransitionId blamed = play ? play->moves[doomed - path.begin()].lastRule() : none;
        list.add(Code::DeadEnd, Place::loop(loop), message, blamed, play).problem = problem;
    }
}

}  // namespace

void addDeadEnds(FindingList& list, const Traps& traps) {
    const Program& program = list.exploration.program;
    for (const std::vector<StateId>& entries : traps.entries) addTrap(list, traps, entries);
    for (const auto& [faulty, from] : list.exploration.faultyMoves) {
        if (faulty.code != Code::DeadEnd || !list.shouldReport(faulty.code, Place::loop(faulty.culprit)))
            continue;
        const WitnessPlay play = list.playTo(faulty);
        const TransitionId condition = play ? play->moves.back().condition : none;
        const std::string message =
            concat(play ? capitalised(transitionName(program, condition)) : "A condition",
                   " closes the game, and leaves the player no choice", distanceOf(play),
                   ". Lead to a `game-over` or an `ending` instead, or make ",
                   loopName(program, faulty.culprit), " one.");
        list.add(Code::DeadEnd, Place::loop(faulty.culprit), message, condition, play);
    }
}

}  // namespace loopgraph::search
