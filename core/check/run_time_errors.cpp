#include "core/check/findings.hpp"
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

std::string describeStack(const Program& program, const WitnessPlay& play) {
    std::vector<std::string> names;
    for (const StackFrame& frame : play->state.stack) names.push_back(loopName(program, frame.loop));
    return joinShortened(names, " > ", 3, "…") + distanceOf(play);
}

std::string describeOverflow(const Program& program, const StackOverflow& overflow) {
    const std::string limit = concat("`maxDepth` (", program.game.maxDepth, ")");
    if (overflow.cycle.empty()) {
        return concat(capitalised(transitionName(program, overflow.push)), " pushes on a full stack, ",
                      describeStack(program, overflow.play), ". Raise ", limit,
                      ", or `replace` where the loop beneath is not needed again.");
    }
    std::vector<std::string> moves;
    for (const PlayedMove& move : overflow.cycle) {
        if (!move.changedStack && !move.fault) continue;
        const Transition& transition = program.transition(move.lastRule());
        moves.push_back(concat(triggerName(transition), " in ", loopName(program, move.top.loop), " (",
                               describeEffect(program.game, transition), ")"));
    }
    return concat("The stack grows past ", limit, " by repeating ",
                  joinShortened(moves, ", then ", 4, "more"), ": each round starts another ",
                  loopName(program, overflow.cycle.front().top.loop),
                  " above the last. Go back to it with `exit` or `unwind`, or `replace` instead of pushing.");
}

std::string describeError(const Program& program, Code code, const WitnessPlay& play) {
    if (!play) return concat("Some play halts here with ", cited(wordFor(code)), ".");
    const Move& move = play->moves.back();
    const std::string culprit = capitalised(transitionName(program, move.faulty));
    if (code == Code::DivisionByZero) {
        return concat(culprit, " divides by zero", distanceOf(play),
                      ". Test the divisor in an `if` first, or keep it from reaching 0.");
    }
    std::vector<std::string> owners;
    for (const NameBinding& binding : program.bindings[move.fault->name])
        owners.push_back(loopName(program, binding.loop));
    return concat(culprit, " uses ", variableName(program, move.fault->name), ", which lives only in ",
                  listOf(owners), ", when the stack is ", describeStack(program, play),
                  ". Declare it on the game, or in a loop that is always beneath.");
}

}  // namespace

void addRunTimeErrors(FindingList& list) {
    const Program& program = list.exploration.program;
    const auto addOverflow = [&](const StackOverflow& overflow) {
        list.faults.try_emplace(Code::StackOverflow);
        list.add(Code::StackOverflow, program.places[overflow.push], describeOverflow(program, overflow),
                 overflow.reentry, overflow.play);
    };
    std::ranges::for_each(list.exploration.leaks, addOverflow);
    for (const auto& [faulty, from] : list.exploration.faultyMoves) {
        const bool overflows = faulty.code == Code::StackOverflow;
        // Where there is a leak, any push can be the one that overflows.
        if (faulty.code == Code::DeadEnd || (overflows && !list.exploration.leaks.empty())) continue;
        const Place place = overflows ? program.places[faulty.culprit] : Place::loop(faulty.culprit);
        if (!list.shouldReport(faulty.code, place)) continue;
        if (const WitnessPlay play = list.playTo(faulty); overflows && play) {
            addOverflow(explainOverflow(program, *play));
        } else {
            list.add(faulty.code, place, describeError(program, faulty.code, play),
                     play ? play->moves.back().faulty : none, play);
        }
    }
}

}  // namespace loopgraph::search
