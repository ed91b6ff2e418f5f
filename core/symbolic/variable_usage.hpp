#pragma once

#include <span>
#include <vector>

#include "core/machine/program.hpp"
#include "core/symbolic/budget.hpp"

// What can be said of a game's variables without following any play.

namespace loopgraph::search {

struct ValueRange {
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    bool operator==(const ValueRange&) const = default;
};

/// Bounds of the expression, while each name stays within its range. Truth is 0 or 1.
ValueRange rangeOf(const Program& program, ExpressionNodeId id, std::span<const ValueRange> byName);

struct VariableUsage {
    VariableUsage(const Program& program, Budget& budget);

    /// What a script can write to the variable, and what an assignment is clamped to.
    ValueRange limitsOf(const Declaration& variable) const;

    /// By name: it affects where play goes, which errors occur, or a rule. A score seldom does.
    std::vector<bool> isTracked;
    /// By name: no play takes it outside this.
    std::vector<ValueRange> ranges;
    /// By expression node: it divides, or reads a variable that may be out of reach.
    std::vector<bool> canFault;
    /// By expression node: it multiplies or divides large numbers, somewhere within it.
    std::vector<bool> isCostly;

private:
    std::int64_t lastText_;  // Scripts can write texts that the game does not name.
};

/// Calls `visit(NameId)` for each name in the expression, which may be `none`.
void forEachName(const Program& program, ExpressionNodeId id, auto&& visit) {
    if (id == none) return;
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::Name) visit(static_cast<NameId>(node.number));
    forEachName(program, node.left, visit);
    forEachName(program, node.right, visit);
}

/// Calls `visit(const CompiledAssignment&)` for each entry of `set` and of `with`.
void forEachAssignment(const Program& program, const CompiledTransition& rule, auto&& visit) {
    for (const CompiledAssignment& assignment : rule.set.of(program.assignments)) visit(assignment);
    for (const CompiledAssignment& assignment : rule.with.of(program.assignments)) visit(assignment);
}

/// Calls `visit(ExpressionNodeId)` for the transition's `if` and for each value that it assigns.
void forEachExpression(const Program& program, const CompiledTransition& rule, auto&& visit) {
    if (rule.guard != none) visit(rule.guard);
    forEachAssignment(program, rule, [&](const CompiledAssignment& assignment) { visit(assignment.value); });
}

}  // namespace loopgraph::search
