#include "core/check/findings.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

struct VariableValue {
    NameId name;
    ValueType type;
    std::int32_t value;
};

/// Some of those states from which the transition leaves the game winnable.
std::vector<State> harmlessStates(StateGraph& graph, const std::vector<Winnability>& winnability,
                                  std::span<const StateId> candidates, TransitionId rule) {
    std::vector<State> harmless;
    for (const StateId from : candidates) {
        if (rule == none || harmless.size() == 256) break;
        graph.space.budget.tick();
        bool isHarmless = false;
        for (const Stimulus& stimulus : graph.space.stimuliAt(graph.state(from))) {
            if (std::ranges::count(stimulus.rules, rule) == 0) continue;
            graph.space.forEachMove(graph.state(from), stimulus, [&](const Move& move, const State& after) {
                for (const StateId to : graph.successors(from))
                    isHarmless |=
                        move.rule == rule && winnability[to] == Winnability::Winnable && graph.is(to, after);
            });
        }
        if (isHarmless) harmless.push_back(graph.state(from));
    }
    return harmless;
}

/// Up to three values of the harmful state that no harmless state has all of.
std::vector<VariableValue> distinguishingValues(const StateSpace& space, const State& harmful,
                                                std::vector<State> harmless) {
    std::vector<VariableValue> candidates;
    for (NameId name = 0; name < space.slice.names.size() && !harmless.empty(); ++name) {
        const auto slot =
            space.slice.names[name] ? findSlot(space.program, harmful.stack, name) : std::nullopt;
        if (slot) candidates.push_back({name, slot->declaration->type, harmful.values[slot->index]});
    }
    const auto differsFrom = [&](const VariableValue& variable) {
        return [&](const State& state) {
            const auto slot = findSlot(space.program, state.stack, variable.name);
            return slot && state.values[slot->index] != variable.value;
        };
    };
    std::vector<VariableValue> chosen;
    while (!harmless.empty() && !candidates.empty() && chosen.size() < 3) {
        chosen.push_back(*std::ranges::max_element(candidates, {}, [&](const VariableValue& variable) {
            return std::ranges::count_if(harmless, differsFrom(variable));
        }));
        std::erase_if(harmless, differsFrom(chosen.back()));
    }
    return harmless.empty() ? chosen : std::vector<VariableValue>();
}

std::string describeValue(const Program& program, const VariableValue& variable) {
    const std::string name = variableName(program, variable.name);
    if (variable.type == ValueType::Boolean) return concat(variable.value != 0 ? "with " : "without ", name);
    if (variable.type == ValueType::Number) return concat("with ", name, " at ", variable.value);
    const auto text = static_cast<TextId>(variable.value);
    return concat("with ", name, " at ",
                  text < program.texts.size() ? cited(program.texts[text]) : "a script's text");
}

std::string describeSoftLock(const Program& program, LoopId loop, TransitionId rule,
                             std::span<const VariableValue> values, const WitnessPlay& play) {
    std::string cause = "What happens in ";
    std::string cure = "Add a way back";
    if (rule != none) {
        const Transition& transition = program.transition(rule);
        cause = concat("Taking ", triggerName(transition), transition.verb == Verb::Stay ? " in " : " from ");
        cure = transition.guard ? "Tighten its `if`" : "Give it an `if`";
        if (values.size() == 1 && values[0].type == ValueType::Boolean) {
            const std::string_view name = program.variables.names()[values[0].name];
            cure = "Make it need " + cited(concat(values[0].value != 0 ? "not " : "", name));
        }
        cure += ", or add a way back";
    } else if (play) {
        const std::optional<Event>& event = play->moves.back().event;
        cause = !event                            ? "A script's write in "
                : event->kind == EventKind::Timer ? "Letting a timer run out in "
                                                  : "Coming into ";
    }
    std::vector<std::string> circumstances;
    for (const VariableValue& variable : values) circumstances.push_back(describeValue(program, variable));
    return concat(cause, loopName(program, loop), values.empty() ? "" : " ", listOf(circumstances),
                  " makes the ending unreachable", distanceOf(play),
                  ", and the player plays on without knowing. ", cure, ".");
}

}  // namespace

PointsOfNoReturn findPointsOfNoReturn(StateGraph& graph, const std::vector<Winnability>& winnability) {
    const auto isSoftLocked = [&](StateId state) { return winnability[state] == Winnability::SoftLocked; };
    PointsOfNoReturn found;
    for (StateId from = 0; from < winnability.size(); ++from) {
        graph.space.budget.tick();
        if (winnability[from] != Winnability::Winnable ||
            std::ranges::none_of(graph.successors(from), isSoftLocked))
            continue;
        const Place top = Place::loop(graph.top(from).loop);
        for (const Stimulus& stimulus : graph.space.stimuliAt(graph.state(from))) {
            graph.space.forEachMove(graph.state(from), stimulus, [&](const Move& move, const State& after) {
                const Place& place = move.rule == none ? top : graph.space.program.places[move.rule];
                if (move.fault || found.contains(place)) return;
                for (const StateId to : graph.successors(from)) {
                    if (isSoftLocked(to) && graph.is(to, after)) found[place] = {from, to, move.rule};
                }
            });
        }
    }
    return found;
}

void addSoftLocks(FindingList& list, const std::vector<Winnability>& winnability,
                  const PointsOfNoReturn& points) {
    StateGraph& graph = list.exploration.graph;
    std::vector<std::vector<StateId>> winnableByLoop(graph.space.program.loops.size());
    for (StateId state = 0; state < graph.expanded() && !points.empty(); ++state) {
        if (winnability[state] == Winnability::Winnable)
            winnableByLoop[graph.top(state).loop].push_back(state);
    }
    for (const auto& entry : points) {
        const PointOfNoReturn& point = entry.second;
        if (!list.shouldReport(Code::SoftLock, entry.first)) continue;
        const WitnessPlay play = list.playTo(point.from, [&](const Move& move, const State& after) {
            return move.rule == point.rule && !move.fault && graph.is(point.to, after);
        });
        const LoopId loop = graph.top(point.from).loop;
        std::vector<VariableValue> values;
        withinBudget([&] {
            std::vector<State> harmless =
                harmlessStates(graph, winnability, winnableByLoop[loop], point.rule);
            values = distinguishingValues(graph.space, graph.state(point.from), std::move(harmless));
        });
        list.add(Code::SoftLock, entry.first,
                 describeSoftLock(graph.space.program, loop, point.rule, values, play),
                 play ? play->moves.back().lastRule() : none, play);
    }
}

}  // namespace loopgraph::search
