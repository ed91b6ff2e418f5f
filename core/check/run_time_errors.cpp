#include "core/check/diagnosis.hpp"
#include "core/check/wording.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

/// Joins at most eight items: the first few, then `gap` in place of the middle, then the last few.
std::string joinShortened(std::vector<std::string> items, std::string_view separator, int first,
                          std::string gap) {
    if (items.size() > 8) {
        items.erase(items.begin() + first + 1, items.end() - (7 - first));
        items[first] = std::move(gap);
    }
    return join(items, separator);
}

std::string describeStack(const Program& program, const Playthrough& play) {
    std::vector<std::string> names;
    for (const StackFrame& frame : play.state.stack) names.push_back(loopName(program, frame.loop));
    return joinShortened(names, " > ", 3, "…") + distanceOf(&play);
}

Explanation describeOverflow(const Program& program, const StackOverflow& overflow) {
    const std::string culprit = capitalised(transitionName(program, overflow.reentry));
    if (overflow.cycle.empty()) {
        return {concat(culprit, " pushes on a full stack, ", describeStack(program, overflow.play),
                       ". Raise `maxDepth` (", program.game.maxDepth,
                       "), or `replace` where the loop beneath is not needed again."),
                overflow.push};
    }
    std::vector<std::string> moves;
    for (const PlayedMove& move : overflow.cycle) {
        if (!move.fires || (!move.changedStack && !move.fault)) continue;
        const Transition& transition = program.transition(move.rule);
        moves.push_back(concat(triggerName(transition), " in ", loopName(program, move.top.loop), " (",
                               describeEffect(program.game, transition), ")"));
    }
    const std::string again = loopName(program, overflow.cycle.front().top.loop);
    return {concat(culprit, " starts ", again,
                   " a second time,"
                   " while the first still waits beneath it. They pile up, and the game halts if the player "
                   "repeats ",
                   joinShortened(moves, ", then ", 4, "more"),
                   ". Make it an `unwind`, which goes back to the first ", again, "."),
            overflow.reentry};
}

Explanation describeError(const Program& program, Code code, const Playthrough* play) {
    if (!play) return {concat("Some play halts here with ", cited(wordFor(code)), ".")};
    if (code == Code::StackOverflow) return describeOverflow(program, explainOverflow(program, *play));
    const PlayedMove& move = play->moves.back();
    const std::string culprit = capitalised(transitionName(program, move.rule));
    const std::string cause = concat(wordFor(code), " ", move.rule);
    if (code == Code::DivisionByZero) {
        return {concat(culprit, " divides by zero", distanceOf(play),
                       ". Test the divisor in an `if` first, or keep it from reaching 0."),
                move.rule, cause};
    }
    std::vector<std::string> owners;
    for (const NameBinding& binding : program.bindings[move.missingName])
        owners.push_back(loopName(program, binding.loop));
    return {concat(culprit, " uses ", variableName(program, move.missingName), ", which lives only in ",
                   listOf(owners), ", when the stack is ", describeStack(program, *play),
                   ". Declare it on the game, or in a loop that is always beneath."),
            move.rule, cause};
}

}  // namespace

void findRunTimeErrors(Diagnosis& diagnosis, const std::vector<StackOverflow>& leaks) {
    const Program& program = diagnosis.program;
    for (const StackOverflow& leak : leaks) {
        diagnosis.add({Code::StackOverflow, program.places[leak.reentry],
                       [&](const Playthrough*) { return describeOverflow(program, leak); },
                       [&] { return leak.play; }});
    }
    std::map<std::pair<Code, Place>, Goal> goals;
    for (MoveId id = 0; id < diagnosis.graph.moves.size(); ++id) {
        const Move& move = diagnosis.graph.moves[id];
        const bool overflows = move.fault == Code::StackOverflow;
        // Where there is a leak, any push can be the one that overflows.
        if (!move.fault || (overflows && !leaks.empty())) continue;
        const Place place =
            overflows ? program.places[move.rule] : Place::loop(diagnosis.graph.nodes[move.from].top());
        goals[{*move.fault, place}].push_back({move.from, move.guard, id});
    }
    for (auto& [fault, goal] : goals) {
        diagnosis.addIfReached(fault.first, fault.second, std::move(goal),
                               [&program, code = fault.first](const Playthrough* play) {
                                   return describeError(program, code, play);
                               });
    }
}

}  // namespace loopgraph::search
