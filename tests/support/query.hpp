#pragma once

#include "core/machine/evaluator.hpp"

namespace loopgraph::test {

/// Evaluates a rule's expression, which is false where it meets a fault. The game may be over.
inline bool queryHolds(const Program& program, const State& state, ExpressionNodeId expression) {
    Evaluator evaluator(program, state);
    return evaluator.valueOf(expression) != 0 && !evaluator.fault();
}

}  // namespace loopgraph::test
