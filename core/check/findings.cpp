#include "core/check/findings.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {

bool FindingList::shouldReport(Code code, const Place& place) {
    if (!faults[code].insert(place).second) return false;
    if (code == Code::StackOverflow) return true;
    const Program& program = exploration.program;
    const std::size_t loops = program.loops.size();
    for (std::uint32_t scope = scopeOf(program, place); scope != none; scope = program.scopes[scope].outer) {
        const Owner& owner =
            ownerAt(program.game, scope < loops ? Place::loop(scope) : Place::group(scope - loops));
        if (std::ranges::count(owner.allow, wordFor(code)) == 0) continue;
        ++allowedCount;
        return false;
    }
    return true;
}

CheckFinding& FindingList::add(Code code, const Place& place, std::string message, TransitionId blamed) {
    findings.push_back({{code, place, std::move(message)}, {}, {}, {}, findings.size()});
    if (blamed != none) findings.back().blamed = exploration.program.places[blamed];
    return findings.back();
}

CheckFinding& FindingList::add(Code code, const Place& place, std::string message, TransitionId blamed,
                               const WitnessPlay& play) {
    if (!play) return add(code, place, message + " The budget left no room for a witness.", blamed);
    const Program& program = exploration.program;
    std::vector<std::string> written;
    for (const Move& move : play->moves) {
        for (const ScriptWrite& write : move.writes) {
            std::string name = variableName(program, write.slot.declaration->name);
            if (std::ranges::count(written, name) == 0) written.push_back(std::move(name));
        }
    }
    if (!written.empty())
        message += concat(" This rests on what a script might write to ", listOf(written), ".");
    std::optional<GeneratedPlay> file;
    Budget& budget = exploration.graph.space.budget;
    withinBudget([&] { file = playFileFor(program, *play, Expectations::Without, budget); });
    CheckFinding& finding = add(code, place, std::move(message), blamed);
    if (file) finding.witness = std::move(file->text);
    if (finding.witness.empty()) finding.message += " Its play could not be replayed, so it has no witness.";
    for (const TransitionId rule : play->firedRules()) finding.path.push_back(program.places[rule]);
    witnessBytes += 2 * (finding.witness.size() + finding.path.size() * sizeof(Place));
    return finding;
}

WitnessPlay FindingList::playTo(StateId state, const Playthrough::MoveFilter& isLastMove) {
    StateGraph& graph = exploration.graph;
    WitnessPlay found;
    withinBudget([&] {
        graph.space.budget.require(graph.bytesInUse() + witnessBytes);
        Playthrough play(graph, state);
        if (!isLastMove || play.take(graph.space, isLastMove)) found = std::move(play);
    });
    return found;
}

WitnessPlay FindingList::playTo(const FaultyMove& faulty) {
    const StateId from = exploration.faultyMoves.at(faulty);
    return playTo(from, [&](const Move& move, const State& after) {
        return exploration.faultOf(from, move, after) == faulty;
    });
}

std::uint32_t scopeOf(const Program& program, const Place& place) {
    return static_cast<std::uint32_t>(place.index +
                                      (place.kind == PlaceKind::Group ? program.loops.size() : 0));
}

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

std::string distanceOf(const WitnessPlay& play) {
    if (!play) return "";
    const auto moves = std::ranges::count_if(play->moves, [](const PlayedMove& move) {
        return move.top.waiting == StackFrame::Pending::Nothing || move.lastRule() != none;
    });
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
