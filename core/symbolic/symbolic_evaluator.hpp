#pragma once

#include "core/symbolic/state_encoding.hpp"

namespace loopgraph::search {

/// The states in which an evaluation meets no fault, and those in which it first meets each kind.
struct SymbolicFaults {
    bdd none = bddtrue;
    bdd missingVariable = bddfalse;
    bdd divisionByZero = bddfalse;
};

/// Computes expressions for all the states of one stack at once, as Evaluator does for one state.
class SymbolicEvaluator {
public:
    /// Costly expressions are only right in the states of `care`.
    SymbolicEvaluator(StateEncoding& encoding, std::span<const StackFrame> stack, const bdd& care)
        : encoding_(encoding), stack_(stack), layout_(encoding.layoutOf(stack)), care_(care) {}

    // These mean nothing where there is a fault, and need the expression's names to be tracked.
    bdd whereTrue(ExpressionNodeId id);
    SymbolicNumber valueOf(ExpressionNodeId id);

    /// Evaluates the expression after all that `faults` has seen.
    void addFaults(ExpressionNodeId id, SymbolicFaults& faults);

    /// By its index in State::values.
    SymbolicNumber valueAt(std::uint32_t index) const;
    /// Later evaluations see these instead of the state's own values.
    std::map<std::uint32_t, SymbolicNumber> assigned;

private:
    SymbolicNumber arithmetic(ExpressionNodeId id);

    StateEncoding& encoding_;
    std::span<const StackFrame> stack_;
    const ValueLayout& layout_;
    bdd care_;
};

}  // namespace loopgraph::search
