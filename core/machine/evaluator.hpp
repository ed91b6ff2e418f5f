#pragma once

#include "core/machine/state.hpp"

namespace loopgraph {

/// A run-time error of the graph.
struct Fault {
    Code code;           ///< StackOverflow, MissingVariable or DivisionByZero.
    NameId name = none;  ///< The variable that is missing.
};

/// Arithmetic or a comparison. Nothing for a division by zero.
std::optional<std::int64_t> combine(Op op, std::int64_t left, std::int64_t right);

/// Computes expressions against a state. After a fault, what it gives means nothing.
class Evaluator {
public:
    Evaluator(const Program& program, const State& state) : Evaluator(program, state, program.nodes) {}
    /// For code that is not the program's own.
    Evaluator(const Program& program, const State& state, const std::vector<ExpressionNode>& nodes)
        : program_(program), state_(state), nodes_(nodes) {}

    std::int64_t valueOf(ExpressionNodeId id);

    /// The variable that the name reaches from the top of the stack. If there is none, that is a fault.
    std::optional<VariableSlot> slotOf(NameId name);

    /// The first one met.
    const std::optional<Fault>& fault() const { return fault_; }

private:
    const Program& program_;
    const State& state_;
    const std::vector<ExpressionNode>& nodes_;
    std::optional<Fault> fault_;
};

/// Whether the loop of that scope, or a loop in its group, is on top.
bool isAt(const Program& program, const State& state, std::uint32_t scope);

/// A sentence about the cause, without its place.
std::string describe(const Program& program, const Fault& fault);

}  // namespace loopgraph
