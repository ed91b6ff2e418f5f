#pragma once

#include "core/machine/evaluator.hpp"

namespace loopgraph {

/// A loop of the stack as if it were on top, for listing what it offers.
class LoopOnTop {
public:
    LoopOnTop(const Program& program, State state, std::size_t level)
        : program_(program), state_(std::move(state)) {
        state_.stack.resize(level + 1);
    }

    const State& state() const { return state_; }

    /// An `if` that meets a run-time error counts as holding, so that picking it shows the error.
    bool holds(TransitionId rule) const {
        if (lacksCheckpoint(program_.rules[rule], state_)) return false;
        const ExpressionNodeId guard = program_.rules[rule].guard;
        if (guard == none) return true;
        Evaluator evaluator(program_, state_);
        return evaluator.valueOf(guard) != 0 || evaluator.fault();
    }

    /// Calls `visit(TransitionId, const Trigger&)` for each choice and signal, in the order of priority.
    template <class Visit>
    void forEachChoiceAndSignal(Visit&& visit) const {
        for (const TransitionId rule : program_.rulesOf(state_.stack.back().loop)) {
            for (const Trigger& trigger : program_.transition(rule).on) {
                if (trigger.kind == TriggerKind::Choice || trigger.kind == TriggerKind::Signal)
                    visit(rule, trigger);
            }
        }
    }

private:
    const Program& program_;
    State state_;
};

}  // namespace loopgraph
