#include "core/check/wording.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {

std::string loopName(const Program& program, LoopId loop) {
    return nameInMessage(program.game.loops[loop]);
}

std::string variableName(const Program& program, NameId name) {
    return cited(program.variables.names()[name]);
}

std::string triggerName(const Transition& transition) {
    if (transition.on.empty())
        return transition.guard ? "the condition " + cited(*transition.guard)
                                : "the transition without a trigger";
    const Trigger& first = transition.on.front();
    return cited(first.kind == TriggerKind::Command && first.text != "*" ? first.text : describe(first));
}

std::string transitionName(const Program& program, TransitionId rule) {
    const Place& place = program.places[rule];
    return concat(triggerName(program.transition(rule)),
                  place.kind == PlaceKind::Group ? " in the group " : " in ",
                  nameInMessage(ownerAt(program.game, place)));
}

std::string distanceOf(const Playthrough* play) {
    if (!play) return "";
    const auto moves = std::ranges::count_if(play->moves, [](const PlayedMove& move) {
        return move.kind == MoveKind::Event &&
               (move.top.waiting == StackFrame::Pending::Nothing || move.fires);
    });
    const bool relaunches = std::ranges::count(play->moves, MoveKind::Launch, &PlayedMove::kind) > 0;
    if (relaunches) return concat(" (after ", counted(moves, "move"), ", in a later launch)");
    return moves == 0 ? " (at the very start)" : concat(" (", counted(moves, "move"), " from the start)");
}

std::string listOf(std::vector<std::string> items, std::size_t most) {
    if (items.size() > most) {
        items[most - 1] = concat(items.size() - most + 1, " more");
        items.resize(most);
    }
    if (items.size() < 2) return join(items, "");
    return concat(join(std::span(items).first(items.size() - 1), ", "), " and ", items.back());
}

std::string capitalised(std::string text) {
    if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

}  // namespace loopgraph::search
