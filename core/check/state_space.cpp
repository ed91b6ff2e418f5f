#include "core/check/state_space.hpp"

#include <bit>

#include "core/model/keys.hpp"

namespace loopgraph::search {
namespace {

bool isInput(const Event& event) {
    return event.kind < EventKind::Start;
}

/// Whether it has an `and` or an `or`, so that values decide which names are looked up.
bool shortCircuits(const Program& program, ExpressionNodeId id) {
    if (id == none) return false;
    const ExpressionNode& node = program.nodes[id];
    return node.op >= Op::And || shortCircuits(program, node.left) || shortCircuits(program, node.right);
}

}  // namespace

StateSpace::StateSpace(const Program& game, Slice part, Budget& limits)
    : program(game), slice(std::move(part)), budget(limits), machine_(game), reactions_(game.loops.size()) {
    for (const Declaration& variable : game.declarations) {
        auto [lowest, highest] = slice.rangeOf(variable);
        if (variable.scripted || !slice.names[variable.name]) lowest = highest = variable.initial;
        const auto span = static_cast<std::uint32_t>(std::int64_t{highest} - lowest);
        fields.push_back({static_cast<std::uint32_t>(std::bit_width(span)), lowest});
    }
}

State StateSpace::firstState() {
    State state = machine_.stateBeforeStart();
    machine_.startGame(state);
    skipIgnoredEvent(state);
    return state;
}

std::vector<Stimulus> StateSpace::stimuliAt(const State& state) {
    const StackFrame& top = state.stack.back();
    const LoopReactions& reactions = reactionsOf(top.loop);
    const auto stimulusOf = [&](Event event) { return Stimulus{event, reactions.rulesFor(event)}; };
    if (top.waiting == StackFrame::Pending::Start) return {stimulusOf({EventKind::Start})};
    if (top.waiting == StackFrame::Pending::Result) return {stimulusOf({EventKind::Resume, top.result})};
    std::vector<Stimulus> stimuli = reactions.inputs;
    if (hasTimer(state)) stimuli.push_back(stimulusOf({EventKind::Timer, machine_.nextTimer(state)}));
    if (reactions.readsScripted && !reactions.conditions.empty()) stimuli.emplace_back();
    return stimuli;
}

NameId StateSpace::forEachMove(const State& state, const Stimulus& stimulus, const MoveVisitor& visit) {
    const LoopReactions& reactions = reactionsOf(state.stack.back().loop);
    const auto tryWith = [&](std::span<const ScriptWrite> writes) {
        tryMove(state, stimulus, writes, visit);
    };
    if (reactions.readsScripted)
        return forEachWrite(program, slice, state, stimulus.rules, reactions.conditions, tryWith);
    tryWith({});
    return none;
}

std::vector<bool> StateSpace::valuesUsedBy(const State& state, const Stimulus& stimulus) {
    std::vector<bool> isUsed(state.values.size());
    const auto markNamesOf = [&](TransitionId rule) {
        forEachName(program, program.rules[rule], [&](NameId name) {
            if (const auto slot = findSlot(program, state.stack, name)) isUsed[slot->index] = true;
        });
    };
    std::ranges::for_each(stimulus.rules, markNamesOf);
    std::ranges::for_each(reactionsOf(state.stack.back().loop).conditions, markNamesOf);
    return isUsed;
}

void StateSpace::confirmSlice(const State& state) {
    MissingNames missing;
    for (const NameId name : reactionsOf(state.stack.back().loop).assumedNames) {
        if (!findSlot(program, state.stack, name)) missing.names.push_back(name);
    }
    if (!missing.names.empty()) throw missing;
}

std::span<const TransitionId> StateSpace::LoopReactions::rulesFor(const Event& event) const {
    auto found = listeners.find(event);
    if (found == listeners.end()) found = listeners.find({event.kind, Event::any});
    return found == listeners.end() ? std::span<const TransitionId>() : found->second;
}

const StateSpace::LoopReactions& StateSpace::reactionsOf(LoopId loop) {
    if (reactions_[loop]) return *reactions_[loop];
    LoopReactions& reactions = *(reactions_[loop] = std::make_unique<LoopReactions>());
    findInputs(loop, reactions);
    bool mayOverlookNames = false;
    forEachTransition(program, loop, [&](TransitionId id) {
        if (program.transition(id).on.empty()) reactions.conditions.push_back(id);
        mayOverlookNames |= !slice.rules[id];
        forEachAssignment(program, program.rules[id], [&](const CompiledAssignment& assignment) {
            mayOverlookNames |= shortCircuits(program, assignment.value);
        });
        forEachName(program, program.rules[id], [&](NameId name) {
            reactions.readsScripted |= slice.isScripted[name] && slice.names[name];
            const bool isGameVariable = program.bindings[name].back().loop == none;
            if (!isGameVariable && !slice.mayBeMissing[name]) reactions.assumedNames.push_back(name);
        });
    });
    if (!mayOverlookNames) reactions.assumedNames = {};
    reactions.ignoresStart = reactions.ignoresResults = reactions.conditions.empty();
    for (const auto& [trigger, rules] : reactions.listeners) {
        reactions.ignoresStart &= trigger.kind != EventKind::Start;
        reactions.ignoresResults &= trigger.kind != EventKind::Resume;
    }
    constexpr std::size_t bytesPerTrigger = 160;
    bytes += sizeof(LoopReactions) + reactions.listeners.size() * bytesPerTrigger;
    return reactions;
}

void StateSpace::findInputs(LoopId loop, LoopReactions& reactions) const {
    auto& listeners = reactions.listeners;
    std::vector<Event> triggers;  // In the order in which they first appear.
    program.forEachListener(loop, [&](const Listener& listener) {
        const Event& trigger = listener.trigger;
        if (!listeners.contains(trigger)) {
            const auto earlierWildcards = reactions.rulesFor(trigger);
            listeners[trigger].assign(earlierWildcards.begin(), earlierWildcards.end());
            triggers.push_back(trigger);
        }
        const Event first{trigger.kind, trigger.symbol == Event::any ? 0 : trigger.symbol};
        for (auto at = listeners.lower_bound(first); at != listeners.end() && trigger.matches(at->first);
             ++at)
            at->second.push_back(listener.rule);
    });
    const auto isInSlice = [&](TransitionId rule) -> bool { return slice.rules[rule]; };
    for (Event event : triggers) {
        const std::span<const TransitionId> rules = reactions.rulesFor(event);
        if (!isInput(event) || std::ranges::none_of(rules, isInSlice)) continue;
        if (!reactions.inputs.empty() && std::ranges::equal(reactions.inputs.back().rules, rules)) continue;
        if (event == Event{EventKind::Key, Event::any}) {
            for (event.symbol = 0; listeners.contains(event);) ++event.symbol;
            if (event.symbol == keyNames().size()) continue;
        }
        reactions.inputs.push_back({event, rules});
    }
}

void StateSpace::tryMove(const State& state, const Stimulus& stimulus, std::span<const ScriptWrite> writes,
                         const MoveVisitor& visit) {
    budget.tick();
    ++movesTried;
    after_ = state;
    for (const ScriptWrite& write : writes) after_.values[write.slot.index] = write.value;
    Outcome byEvent;
    if (stimulus.event) {
        const StackFrame& top = state.stack.back();
        // If the writes make a condition hold, the event comes too late. Another stimulus covers that case.
        const bool mayLeave =
            top.waiting == StackFrame::Pending::Nothing && reactionsOf(top.loop).readsScripted;
        if (mayLeave && machine_.tryConditions(after_).rule != none) return;
        byEvent = offer(stimulus);
        if (byEvent.rule == none && isInput(*stimulus.event)) return;
    }
    const Outcome byCondition = byEvent.endsTheStep() ? Outcome() : machine_.tryConditions(after_);
    if (!stimulus.event && byCondition.rule == none) return;

    const Outcome& last = byCondition.rule != none ? byCondition : byEvent;
    move_.writes.assign(writes.begin(), writes.end());
    move_.event = stimulus.event;
    move_.rule = byEvent.fired ? byEvent.rule : none;
    move_.condition = byCondition.fired ? byCondition.rule : none;
    move_.fault = last.fault;
    move_.faulty = last.fault ? last.rule : none;
    move_.changedStack = last.changedStack;
    move_.keptFrames = static_cast<std::uint32_t>(after_.stack.size());
    if (last.changedStack && !after_.stack.empty()) {
        if (after_.stack.back().waiting == StackFrame::Pending::Start) --move_.keptFrames;
        skipIgnoredEvent(after_);
    }
    visit(move_, after_);
}

Outcome StateSpace::offer(const Stimulus& stimulus) {
    if (stimulus.event->kind == EventKind::Timer) return machine_.spendTimer(after_, stimulus.event->symbol);
    if (!isInput(*stimulus.event)) return machine_.offerWaiting(after_);
    for (const TransitionId rule : stimulus.rules) {
        if (Outcome outcome = machine_.tryRule(after_, rule); outcome.rule != none) return outcome;
    }
    return {};
}

// Most loops do nothing on starting or resuming. Skipping that moment saves half of the states.
void StateSpace::skipIgnoredEvent(State& state) {
    StackFrame& top = state.stack.back();
    const LoopReactions& reactions = reactionsOf(top.loop);
    if (top.waiting == StackFrame::Pending::Start ? reactions.ignoresStart : reactions.ignoresResults) {
        top.waiting = StackFrame::Pending::Nothing;
        top.result = emptyText;
    }
}

}  // namespace loopgraph::search
