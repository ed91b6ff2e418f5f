#include "core/check/playthrough.hpp"

#include <algorithm>
#include <stdexcept>

namespace loopgraph::search {

Playthrough::Playthrough(StateGraph& graph, const StatePath& searched)
    : path(searched.inSingleMoves(graph)), graph_(&graph) {
    Machine machine(graph.program);
    state = machine.stateBeforeStart();
    machine.startGame(state);
    graph.skipIgnoredEvent(state.stack);
    for (std::size_t i = 0; i < path.moves.size(); ++i) {
        graph.budget.tick();
        PlayedMove move{graph.moves[path.moves[i]]};
        if (move.kind == MoveKind::Write) move.writes = writesToReach(path.states[i + 1]);
        if (!repeat(move) || moves.back().fault != move.fault || (!move.fault && !isIn(path.states[i + 1])))
            throw std::logic_error("The search has made a move that no play can make.");
    }
}

bool Playthrough::repeat(const PlayedMove& like) {
    const Program& program = graph_->program;
    PlayedMove move{static_cast<const MoveLabel&>(like), like.writes};
    move.depth = state.stack.size();
    if (!state.stack.empty()) move.top = state.stack.back();
    const bool isWaiting = move.top.waiting != StackFrame::Pending::Nothing;
    Machine machine(program);
    // A condition that holds fires before anything else can happen.
    if (State copy = state;
        !isWaiting && move.kind != MoveKind::Condition && machine.tryConditions(copy).rule != none)
        return false;
    Outcome outcome;
    switch (move.kind) {
        case MoveKind::Event:
            if (isWaiting != (move.event.kind == EventKind::Start || move.event.kind == EventKind::Resume))
                return false;
            if (move.event.kind == EventKind::Timer && machine.nextTimer(state) != move.event.symbol)
                return false;
            outcome = offer(move);
            break;
        case MoveKind::Condition:
            if (isWaiting) return false;
            outcome = machine.tryConditions(state);
            break;
        case MoveKind::Write:
            for (const auto& [variable, value] : move.writes) {
                const std::optional<VariableSlot> slot = findSlot(program, state.stack, variable->name);
                if (!slot || slot->declaration != variable) return false;
                state.values[slot->index] = value;
            }
            break;
        case MoveKind::Close: machine.quit(state); break;
        case MoveKind::Launch:
            move.tookCheckpoint = !state.checkpoint.exists() && program.loops[program.start].takesCheckpoint;
            machine.relaunch(state);
    }
    move.fault = outcome.fault ? std::optional(outcome.fault->code) : std::nullopt;
    if (outcome.fault) move.missingName = outcome.fault->name;
    move.changedStack = outcome.changedStack || move.kind >= MoveKind::Close;
    move.keptFrames = state.stack.size();
    if (move.changedStack && !state.stack.empty() &&
        state.stack.back().waiting == StackFrame::Pending::Start) {
        const bool isRebuilt =
            move.kind == MoveKind::Launch || program.rules[outcome.rule].verb == Verb::Load;
        move.keptFrames = isRebuilt ? 0 : state.stack.size() - 1;
        move.tookCheckpoint |= !isRebuilt && program.loops[state.stack.back().loop].takesCheckpoint;
    }
    graph_->skipIgnoredEvent(state.stack);
    move.isTimerRunning = !state.stack.empty() && machine.nextTimer(state) != none;
    moves.push_back(move);
    return outcome.rule == like.rule && (move.fault == like.fault || move.fault == Code::StackOverflow);
}

// The draws fail until the wanted transition's own, so only their number has to be found.
Outcome Playthrough::offer(PlayedMove& move) {
    const State before = state;
    const auto offerWithLuck = [&](std::optional<std::size_t> failures) {
        Machine machine(graph_->program);
        for (std::size_t i = 0; failures && i <= *failures; ++i) machine.luck().queue(i == *failures);
        state = before;
        const Outcome outcome = move.event.kind == EventKind::Timer
                                    ? machine.spendTimer(state, move.event.symbol)
                                : move.event.kind < EventKind::Start ? machine.offer(state, move.event)
                                                                     : machine.offerWaiting(state);
        move.luck.assign(machine.luck().draws(), false);
        if (failures && *failures < move.luck.size()) move.luck[*failures] = true;
        return outcome;
    };
    Outcome outcome = offerWithLuck(std::nullopt);
    const std::size_t draws = move.luck.size();
    for (std::size_t failures = 0;
         failures < draws && (outcome.rule != move.rule || outcome.fired != move.fires); ++failures)
        outcome = offerWithLuck(failures);
    return outcome;
}

std::vector<ScriptWrite> Playthrough::writesToReach(const SingleState& target) const {
    const ValueLayout& layout = *graph_->nodes[target.node].layout;
    std::vector<ScriptWrite> writes;
    for (std::size_t i = 0; i < layout.slots.size(); ++i) {
        const std::int32_t value =
            layout.slots[i] ? layout.slots[i]->valueIn(target.values) : state.values[i];
        if (value != state.values[i] && layout.declarations[i]->scripted)
            writes.push_back({layout.declarations[i], value});
    }
    return writes;
}

bool Playthrough::isIn(const SingleState& expected) const {
    const StackNode& node = graph_->nodes[expected.node];
    if (node.stack != state.stack) return false;
    if (graph_->encoding.tracksCheckpoint && node.checkpoint != state.checkpoint.stack) return false;
    const auto agrees = [&](const ValueLayout& layout, const std::vector<std::int32_t>& values) {
        for (std::size_t i = 0; i < layout.slots.size(); ++i) {
            if (layout.slots[i] && layout.slots[i]->valueIn(expected.values) != values[i]) return false;
        }
        return true;
    };
    // The search forgets what is not saved on closing, and the machine on launching.
    return node.isClosed ||
           (agrees(*node.layout, state.values) && agrees(*node.checkpointLayout, state.checkpoint.values));
}

std::vector<TransitionId> Playthrough::firedRules() const {
    std::vector<TransitionId> rules;
    for (const PlayedMove& move : moves) {
        if (move.fires) rules.push_back(move.rule);
    }
    return rules;
}

std::vector<Place> Playthrough::firedPlaces() const {
    std::vector<Place> places;
    for (const TransitionId rule : firedRules()) places.push_back(graph_->program.places[rule]);
    return places;
}

}  // namespace loopgraph::search
