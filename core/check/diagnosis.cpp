#include "core/check/diagnosis.hpp"

#include <algorithm>

namespace loopgraph::search {

Diagnosis::Diagnosis(Exploration& explored)
    : exploration(explored),
      graph(explored.graph),
      program(graph.program),
      rules(program.gameRules.size()),
      isReached(program.loops.size()) {}

void Diagnosis::add(FoundFault fault) {
    if (!places[fault.code].insert(fault.place).second) return;
    if (isAllowed(program, fault.code, fault.place)) {
        ++allowedCount;
    } else {
        faults.push_back(std::move(fault));
    }
}

bool Diagnosis::addIfReached(Code code, const Place& place, Goal goal, FoundFault::Explainer explain) {
    if (has(code, place)) return true;
    if (!exploration.reaches(goal)) return false;
    const StackId nearest = std::ranges::min_element(goal, {}, &GoalPart::node)->node;
    const auto findPlay = [&explored = exploration, goal = std::move(goal)] {
        return Playthrough(explored.graph, explored.pathTo(goal));
    };
    add({code, place, std::move(explain), findPlay, nearest});
    return true;
}

StateSet Diagnosis::statesWhere(const std::function<bool(StackId)>& isWanted) const {
    StateSet wanted;
    for (const auto& entry : exploration.states()) {
        if (isWanted(entry.first)) wanted.insert(wanted.end(), entry);
    }
    return wanted;
}

Goal goalOf(const StateSet& states) {
    Goal goal;
    for (const auto& [node, each] : states) goal.push_back({node, each});
    return goal;
}

std::uint32_t scopeAt(const Program& program, const Place& place) {
    return static_cast<std::uint32_t>(place.index +
                                      (place.kind == PlaceKind::Group ? program.loops.size() : 0));
}

bool isAllowed(const Program& program, Code code, const Place& place) {
    if (code == Code::StackOverflow || !place.hasOwner()) return false;
    const std::size_t loops = program.loops.size();
    for (std::uint32_t scope = scopeAt(program, place); scope != none; scope = program.scopes[scope].outer) {
        const Owner& owner =
            ownerAt(program.game, scope < loops ? Place::loop(scope) : Place::group(scope - loops));
        if (std::ranges::count(owner.allow, wordFor(code)) > 0) return true;
    }
    return false;
}

bool isScripted(const Program& program, NameId name) {
    return std::ranges::any_of(program.bindings[name], [&](const NameBinding& binding) {
        const IndexRange variables =
            binding.loop == none ? program.gameVariables : program.loops[binding.loop].variables;
        return program.declarations[variables.begin + binding.offset].scripted;
    });
}

bool hasEnding(const Program& program) {
    return std::ranges::count(program.loops, LoopKind::Ending, &CompiledLoop::kind) > 0;
}

}  // namespace loopgraph::search
