#include "core/check/winnability.hpp"

#include <algorithm>

#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

struct VariableValue {
    const BitSlot* slot;
    ValueType type;
    std::int32_t value;

    bdd whereItHolds() const { return slot->whereWithin({value, value}); }
};

/// Up to three values of the harmful state that no harmless state has all of.
std::vector<VariableValue> distinguishingValues(const StateGraph& graph, const SingleState& harmful,
                                                const bdd& harmless) {
    const StackNode& node = graph.nodes[harmful.node];
    std::vector<VariableValue> values;
    for (std::size_t i = 0; i < node.layout->slots.size() && !isEmpty(harmless); ++i) {
        const BitSlot* slot = node.layout->slots[i];
        if (!slot || findSlot(graph.program, node.stack, slot->name)->index != i) continue;
        graph.budget.tick();
        values.push_back({slot, node.layout->declarations[i]->type, slot->valueIn(harmful.values)});
        if (isEmpty(harmless & values.back().whereItHolds())) return {values.back()};
    }
    // Each is dropped if those that are kept and those yet to be tried are enough.
    std::vector<bdd> fromHereOn(values.size() + 1, bddtrue);
    for (std::size_t i = values.size(); i-- > 0;)
        fromHereOn[i] = fromHereOn[i + 1] & values[i].whereItHolds();
    std::vector<VariableValue> kept;
    bdd left = harmless;
    for (std::size_t i = 0; i < values.size() && kept.size() <= 3; ++i) {
        graph.budget.tick();
        if (isEmpty(left & fromHereOn[i + 1])) continue;
        kept.push_back(values[i]);
        left &= values[i].whereItHolds();
    }
    return kept.size() <= 3 && isEmpty(left) ? kept : std::vector<VariableValue>();
}

std::string describeValue(const Program& program, const VariableValue& variable) {
    const std::string name = variableName(program, variable.slot->name);
    if (variable.type == ValueType::Boolean) return concat(variable.value != 0 ? "with " : "without ", name);
    if (variable.type == ValueType::Number) return concat("with ", name, " at ", variable.value);
    const auto text = static_cast<TextId>(variable.value);
    return concat("with ", name, " at ",
                  text < program.texts.size() ? cited(program.texts[text]) : "a script's text");
}

/// An expression that rules the value out and keeps all the harmless states; empty if none is obvious.
std::string guardAgainst(const Program& program, const VariableValue& variable, const bdd& harmless) {
    const std::string_view name = program.variables.names()[variable.slot->name];
    if (variable.type == ValueType::Boolean) return concat(variable.value != 0 ? "not " : "", name);
    if (variable.type == ValueType::Text) return "";
    const SymbolicNumber number = variable.slot->symbolicValue();
    const auto least = static_cast<std::int64_t>(leastValue(number, harmless));
    const auto most = static_cast<std::int64_t>(-leastValue(negated(number), harmless));
    return least > variable.value  ? concat(name, " >= ", least)
           : most < variable.value ? concat(name, " <= ", most)
                                   : "";
}

}  // namespace

bool isInPlay(const StateGraph& graph, StackId node) {
    return !graph.nodes[node].stack.empty() && !graph.isOnTop(node, LoopKind::Title) &&
           !graph.isOnTop(node, LoopKind::GameOver);
}

Winnability::Winnability(Diagnosis& diagnosis, StateSet won) : endings(std::move(won)) {
    Exploration& exploration = diagnosis.exploration;
    const StateGraph& graph = diagnosis.graph;
    const StateSet inPlay = diagnosis.statesWhere([&](StackId node) { return isInPlay(graph, node); });
    winnable = exploration.leadingTo(endings, inPlay, unlessItRelaunches);
    StateSet hopeless = difference(inPlay, winnable, graph.budget);
    if (!diagnosis.frontier.empty()) {
        StateSet open = diagnosis.frontier;
        std::erase_if(open, [&](const auto& entry) { return !isInPlay(graph, entry.first); });
        hopeless =
            difference(hopeless, exploration.leadingTo(open, hopeless, unlessItRelaunches), graph.budget);
    }
    StateSet resting;
    for (const auto& [node, states] : hopeless) {
        if (graph.isOnTop(node, LoopKind::Stage)) addStates(resting, node, states & graph.nodes[node].atRest);
    }
    lost = exploration.leadingTo(resting, hopeless, unlessItRelaunches);
}

std::map<Place, Goal> Winnability::pointsOfNoReturn(const StateGraph& graph) const {
    std::map<Place, Goal> points;
    for (const auto& [node, states] : lost) {
        for (const MoveId id : graph.nodes[node].incoming) {
            graph.budget.tick();
            const Move& move = graph.moves[id];
            const bdd before = statesAt(winnable, move.from) - statesAt(endings, move.from);
            const bdd fatal =
                isEmpty(before) || move.relaunches() ? bddfalse : before & move.predecessorsOf(states);
            if (isEmpty(fatal)) continue;
            const Place place =
                move.fires ? graph.program.places[move.rule] : Place::loop(graph.nodes[move.from].top());
            points[place].push_back({move.from, fatal, id, states});
        }
    }
    return points;
}

FatalMove::FatalMove(const StateGraph& graph, const Winnability& winnability, const Playthrough& play)
    : rule(play.moves.back().rule), cure("Add a way back.") {
    const Program& program = graph.program;
    const Move& move = graph.moves[play.path.moves.back()];
    const std::string loop = loopName(program, graph.nodes[move.from].top());
    if (rule == none) {
        action = concat(move.kind == MoveKind::Write          ? "A script's write in "
                        : move.event.kind == EventKind::Timer ? "Letting a timer run out in "
                                                              : "Coming into ",
                        loop);
        return;
    }
    std::vector<VariableValue> values;
    graph.budget.attempt(anyEffort, [&] {
        const bdd harmless = statesAt(winnability.winnable, move.from) &
                             move.predecessorsOf(statesAt(winnability.winnable, move.to));
        values = distinguishingValues(graph, play.path.states[play.moves.size() - 1], harmless);
        if (values.size() == 1) neededGuard = guardAgainst(program, values.front(), harmless);
    });
    std::vector<std::string> circumstances;
    circumstances.reserve(values.size());
    for (const VariableValue& variable : values) circumstances.push_back(describeValue(program, variable));
    const Transition& transition = program.transition(rule);
    action = concat("Taking ", triggerName(transition), transition.verb == Verb::Stay ? " in " : " from ",
                    loop, values.empty() ? "" : " ", listOf(circumstances));
    cure = !neededGuard.empty() ? "Make it need " + cited(neededGuard)
           : transition.guard   ? "Tighten its `if`"
                                : "Give it an `if`";
    cure += ", or add a way back.";
}

}  // namespace loopgraph::search
