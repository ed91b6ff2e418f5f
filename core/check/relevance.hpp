#pragma once

#include <vector>

#include "core/check/budget.hpp"
#include "core/machine/program.hpp"

// Which variables a search must keep. Most games have many that decide nothing about where play goes: a
// score, or settings that only their own toggles read. The main search leaves them out. Whether a transition
// that reads one of them can fire is asked later, of a search that adds just the variables behind it.

namespace loopgraph::search {

/// The part of a game that one search follows exactly. Every other variable stays at its initial value.
struct Slice {
    std::vector<bool> names;     ///< The variables that are kept.
    std::vector<bool> guards;    ///< By rule: its `if` reads only those.
    std::vector<bool> rules;     ///< By rule: whether it fires depends only on those.
    std::vector<bool> missable;  ///< By name: some play may look it up in vain.
    std::vector<bool> canFault;  ///< By node: it may raise a run-time error.
};

/// Thrown by a search that meets a stack from which names that were taken to be in reach are not.
struct OutOfReach {
    std::vector<NameId> names;
};

class Dependencies {
public:
    Dependencies(const Program& program, std::vector<bool> missable, Budget& budget);

    /// All that decides how the stack changes and which run-time errors occur.
    const Slice& core() const { return core_; }
    /// That, and all that decides whether this rule fires.
    Slice coreWith(TransitionId rule) const;

private:
    class Closure;

    void findFaults();
    void findHiders(Budget& budget);
    void findCore();

    const Program& program_;
    Slice core_;
    std::vector<std::vector<TransitionId>> hiders_;  // By rule: the guarded stays before it.
    std::vector<std::vector<std::pair<TransitionId, ExpressionNodeId>>> assignments_;  // By name.
};

/// Calls `work(const Dependencies&)`, and calls it afresh whenever it throws OutOfReach.
template <class Work>
auto withDependencies(const Program& program, Budget& budget, Work&& work) {
    for (std::vector<bool> missable(program.bindings.size());;) {
        try {
            return work(Dependencies(program, missable, budget));
        } catch (const OutOfReach& lesson) {
            for (const NameId name : lesson.names) missable[name] = true;
        }
    }
}

/// Calls `visit(NameId)` for each name in the expression, which may be `none`.
template <class Visit>
void forEachName(const Program& program, ExpressionNodeId id, Visit&& visit) {
    if (id == none) return;
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::Name) visit(static_cast<NameId>(node.number));
    forEachName(program, node.left, visit);
    forEachName(program, node.right, visit);
}

/// Calls `visit(const Setting&)` for each entry of `set` and of `with`.
template <class Visit>
void forEachSetting(const Program& program, const CompiledTransition& rule, Visit&& visit) {
    for (const CompiledAssignment& setting : rule.set.of(program.assignments)) visit(setting);
    for (const CompiledAssignment& setting : rule.with.of(program.assignments)) visit(setting);
}

/// Calls `visit(NameId)` for each name that the rule looks up, to read it or to write it.
template <class Visit>
void forEachName(const Program& program, const CompiledTransition& rule, Visit&& visit) {
    forEachName(program, rule.guard, visit);
    forEachSetting(program, rule,
                   [&](const CompiledAssignment& setting) { forEachName(program, setting.value, visit); });
    for (const CompiledAssignment& setting : rule.set.of(program.assignments)) visit(setting.target);
}

}  // namespace loopgraph::search
