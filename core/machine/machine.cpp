#include "core/machine/machine.hpp"

#include <utility>

namespace loopgraph {

State Machine::stateBeforeStart() const {
    State state;
    for (const Declaration& variable : program_.gameVariables.of(program_.declarations)) {
        state.values.push_back(variable.initial);
    }
    return state;
}

void Machine::startGame(State& state) {
    start(state, program_.start, {}, state.checkpoint.exists());
}

void Machine::quit(State& state) {
    while (!state.stack.empty()) end(state);
}

void Machine::relaunch(State& state) {
    quit(state);
    initialize(state.values, false);
    startGame(state);
}

void Machine::initialize(std::vector<std::int32_t>& values, bool saved) const {
    const std::span<const Declaration> variables = program_.gameVariables.of(program_.declarations);
    for (std::size_t i = 0; i < variables.size(); ++i) {
        if (variables[i].saved == saved) values[i] = variables[i].initial;
    }
}

Outcome Machine::offer(State& state, const Event& event) {
    Outcome outcome;
    for (std::uint32_t scope = state.stack.back().loop; scope != none; scope = program_.scopes[scope].outer) {
        for (const Listener& listener : program_.scopes[scope].listeners.of(program_.listeners)) {
            if (listener.trigger.matches(event) && attempt(state, listener.rule, outcome)) return outcome;
        }
    }
    return outcome;
}

Outcome Machine::offerWaiting(State& state) {
    StackFrame& top = state.stack.back();
    switch (std::exchange(top.waiting, StackFrame::Pending::Nothing)) {
        case StackFrame::Pending::Start: return offer(state, {EventKind::Start});
        case StackFrame::Pending::Result:
            return offer(state, {EventKind::Resume, std::exchange(top.result, emptyText)});
        case StackFrame::Pending::Nothing: break;
    }
    return {};
}

Outcome Machine::tryConditions(State& state) {
    Outcome outcome;
    for (std::uint32_t scope = state.stack.back().loop; scope != none; scope = program_.scopes[scope].outer) {
        for (const TransitionId rule : program_.scopes[scope].conditions.of(program_.conditions)) {
            if (attempt(state, rule, outcome)) return outcome;
        }
    }
    return outcome;
}

TimerId Machine::nextTimer(const State& state) const {
    const StackFrame& top = state.stack.back();
    TimerId next = none;
    for (std::uint32_t scope = top.loop; scope != none; scope = program_.scopes[scope].outer) {
        const std::span<const TimerId> timers = program_.scopes[scope].timers.of(program_.timers);
        const auto unspent = std::ranges::lower_bound(timers, top.firstUnspent);
        if (unspent != timers.end()) next = std::min(next, *unspent);
    }
    return next;
}

Outcome Machine::spendTimer(State& state, TimerId timer) {
    state.stack.back().firstUnspent = timer + 1;
    return offer(state, {EventKind::Timer, timer});
}

bool Machine::attempt(State& state, TransitionId id, Outcome& outcome) {
    const CompiledTransition& rule = program_.rules[id];
    if (lacksCheckpoint(rule, state)) return false;
    Evaluator evaluator(program_, state);
    const bool holds = rule.guard == none || evaluator.valueOf(rule.guard) != 0;
    if (!evaluator.fault()) {
        if (!holds || (rule.chance > 0 && !luck_.draw(rule.chance))) return false;
        if (observer_) observer_->firing(id);
        outcome.fired = true;
        applyEffects(state, id, evaluator);
    }
    outcome.rule = id;
    if (evaluator.fault()) {
        outcome.fault = evaluator.fault();
    } else if (rule.verb == Verb::Push && std::ssize(state.stack) >= program_.game.maxDepth) {
        outcome.fault = Fault{Code::StackOverflow};
    } else {
        changeStack(state, rule);
        outcome.changedStack = rule.verb != Verb::Stay;
    }
    return true;
}

void Machine::applyEffects(State& state, TransitionId id, Evaluator& evaluator) {
    const CompiledTransition& rule = program_.rules[id];
    if (rule.resets) initialize(state.values, false);
    for (const CompiledAssignment& assignment : rule.set.of(program_.assignments)) {
        const std::int64_t value = evaluator.valueOf(assignment.value);
        const std::optional<VariableSlot> slot = evaluator.slotOf(assignment.target);
        if (evaluator.fault()) return;
        state.values[slot->index] = clampFor(*slot->declaration, value);
        if (observer_) observer_->assigned(*slot);
    }
    if (rule.says && observer_) observer_->saying(id);
    if (rule.erases && state.checkpoint.exists()) {
        state.checkpoint.stack.clear();
        state.checkpoint.values.clear();
        if (observer_) observer_->erasedCheckpoint();
    }
    firstValues_.clear();
    for (const CompiledAssignment& assignment : rule.with.of(program_.assignments)) {
        firstValues_.push_back(evaluator.valueOf(assignment.value));
    }
}

void Machine::changeStack(State& state, const CompiledTransition& rule) {
    const std::span<const CompiledAssignment> with = rule.with.of(program_.assignments);
    switch (rule.verb) {
        case Verb::Replace:
        case Verb::Restart: {
            const LoopId next = rule.verb == Verb::Restart ? state.stack.back().loop : rule.to;
            end(state);
            return start(state, next, with);
        }
        case Verb::Push:
            state.stack.back().result = rule.result;
            if (observer_) observer_->pausing();
            return start(state, rule.to, with);
        case Verb::Exit:
            end(state);
            if (!state.stack.empty()) resume(state, rule.result);
            return;
        case Verb::Unwind:
            end(state);
            while (!state.stack.empty() && state.stack.back().loop != rule.to) end(state);
            return state.stack.empty() ? start(state, rule.to, {}) : resume(state, rule.result);
        case Verb::Quit: return quit(state);
        case Verb::Load: return load(state, rule);
        case Verb::Stay: return;
    }
}

void Machine::start(State& state, LoopId loop, std::span<const CompiledAssignment> with,
                    bool keepsCheckpoint) {
    const auto first = static_cast<std::uint32_t>(state.values.size());
    const std::span<const Declaration> variables = program_.loops[loop].variables.of(program_.declarations);
    state.stack.push_back({loop, first});
    for (const Declaration& variable : variables) state.values.push_back(variable.initial);
    for (std::size_t i = 0; i < with.size(); ++i) {
        const std::uint32_t offset = offsetOf(program_, with[i].target, loop).value();
        state.values[first + offset] = clampFor(variables[offset], firstValues_[i]);
    }
    const bool takesOne = program_.loops[loop].takesCheckpoint && !keepsCheckpoint;
    if (takesOne) {
        state.checkpoint.stack = state.stack;
        state.checkpoint.values = state.values;
        initialize(state.checkpoint.values, true);
    }
    if (observer_) observer_->started(takesOne ? LoopStart::WithNewCheckpoint : LoopStart::Plain);
}

void Machine::load(State& state, const CompiledTransition& rule) {
    const std::vector<StackFrame>& frames = state.checkpoint.stack;
    loadedValues_ = state.checkpoint.values;
    for (const CompiledAssignment& assignment : rule.set.of(program_.assignments)) {
        const std::int32_t value =
            state.values[findSlot(program_, state.stack, assignment.target).value().index];
        if (const auto slot = findSlot(program_, frames, assignment.target))
            loadedValues_[slot->index] = clampFor(*slot->declaration, value);
    }
    quit(state);
    const std::span<const Declaration> variables = program_.gameVariables.of(program_.declarations);
    for (std::size_t i = 0; i < variables.size(); ++i) {
        if (!variables[i].saved) state.values[i] = loadedValues_[i];
    }
    for (const StackFrame& frame : frames) {
        if (observer_ && !state.stack.empty()) observer_->pausing();
        state.stack.push_back(frame);
        const auto first = loadedValues_.begin() + frame.firstValue;
        state.values.insert(state.values.end(), first, first + program_.loops[frame.loop].variables.size());
        if (observer_) observer_->started(LoopStart::FromCheckpoint);
    }
}

void Machine::end(State& state) {
    if (observer_) observer_->ending();
    state.values.resize(state.stack.back().firstValue);
    state.stack.pop_back();
}

void Machine::resume(State& state, TextId result) {
    StackFrame& top = state.stack.back();
    top.waiting = StackFrame::Pending::Result;
    if (result != emptyText) top.result = result;
    if (observer_) observer_->resumed();
}

}  // namespace loopgraph
