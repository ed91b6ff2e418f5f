#pragma once

#include <vector>

#include "core/check/budget.hpp"
#include "core/machine/program.hpp"

// Which variables a search must track. Most games have many that do not affect where play goes: a score, or
// settings that only their own toggles read. The main search leaves them out. Whether a transition that
// reads one of them can fire is decided later, by a search that adds just the variables it depends on.

namespace loopgraph::search {

/// The part of a game that one search follows exactly. Every other variable stays at its initial value.
struct Slice {
    std::vector<bool> names;         ///< By name: the variable is tracked.
    std::vector<bool> guards;        ///< By transition: its `if` reads only tracked variables.
    std::vector<bool> rules;         ///< By transition: whether it fires depends only on tracked variables.
    std::vector<bool> isScripted;    ///< By name: some declaration of it is `scripted`.
    std::vector<bool> mayBeMissing;  ///< By name: some play looks it up while no loop on the stack has it.
    std::vector<bool> canFault;      ///< By expression node: it may raise a run-time error.
    /// The program's texts, and one more for each tracked variable that can hold a text from a script.
    std::int32_t textCount = 0;

    /// The lowest and the highest value that a search gives to the variable.
    std::pair<std::int32_t, std::int32_t> rangeOf(const Declaration& variable) const {
        if (variable.type == ValueType::Number) return {variable.min, variable.max};
        return {0, variable.type == ValueType::Text ? textCount - 1 : 1};
    }
};

/// Thrown by a search that meets a stack without variables that its slice assumed to be there.
struct MissingNames {
    std::vector<NameId> names;
};

class Slicer {
public:
    Slicer(const Program& program, std::vector<bool> mayBeMissing, Budget& budget);

    /// Everything that decides how the stack changes and which run-time errors occur.
    const Slice& core() const { return core_; }
    /// The core, and everything that decides whether this transition fires.
    Slice coreWith(TransitionId rule) const { return extendCore({rule}, {}); }

private:
    void findShadowingStays(Budget& budget);
    void findCore();
    void addCausesOfFaults(ExpressionNodeId id, std::vector<ExpressionNodeId>& causes) const;
    Slice extendCore(const std::vector<TransitionId>& rules, std::vector<ExpressionNodeId> needed) const;

    const Program& program_;
    Slice core_;
    std::vector<std::vector<TransitionId>>
        shadowedBy_;  // By transition: guarded stays that may fire instead.
    std::vector<std::vector<std::pair<TransitionId, ExpressionNodeId>>> assignments_;  // By target's name.
};

/// Calls `work(const Slicer&)`, and starts again with wider slices whenever it throws MissingNames.
auto withSlicer(const Program& program, Budget& budget, auto&& work) {
    for (std::vector<bool> mayBeMissing(program.bindings.size());;) {
        try {
            return work(Slicer(program, mayBeMissing, budget));
        } catch (const MissingNames& missing) {
            for (const NameId name : missing.names) mayBeMissing[name] = true;
        }
    }
}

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

/// Calls `visit(NameId)` for each name that the transition looks up, to read it or to write it.
void forEachName(const Program& program, const CompiledTransition& rule, auto&& visit) {
    forEachName(program, rule.guard, visit);
    forEachAssignment(program, rule, [&](const auto& each) { forEachName(program, each.value, visit); });
    for (const CompiledAssignment& assignment : rule.set.of(program.assignments)) visit(assignment.target);
}

/// Calls `visit(TransitionId)` for each transition of the loop and of its groups, in the order of priority.
void forEachTransition(const Program& program, LoopId loop, auto&& visit) {
    for (std::uint32_t scope = loop; scope != none; scope = program.scopes[scope].outer) {
        const IndexRange rules = program.scopes[scope].rules;
        for (TransitionId rule = rules.begin; rule < rules.end; ++rule) visit(rule);
    }
}

}  // namespace loopgraph::search
