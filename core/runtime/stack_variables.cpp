#include "core/runtime/stack_variables.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Where play can lead from a stack, if any transition may fire.
class StackFuture {
public:
    StackFuture(const Program& program, std::span<const StackFrame> stack)
        : program_(program), stack_(stack) {
        std::set<LoopId> targets;
        for (const CompiledTransition& rule : program.rules) {
            if (rule.verb == Verb::Unwind) targets.insert(rule.to);
        }
        while (std::erase_if(targets, [&](LoopId target) { return noteIfStartedAfresh(target); }) > 0)
            continue;
    }

    /// By LoopId, whether the loop can run with no loop beneath it of which `isWanted` holds.
    template <class IsWanted>
    std::vector<bool> loopsWithout(const IsWanted& isWanted) const {
        std::vector<LoopId> open = bottoms_;
        for (const StackFrame& frame : stack_) {
            open.push_back(frame.loop);
            if (isWanted(frame.loop)) break;
        }
        std::vector<bool> found(program_.loops.size());
        while (!open.empty()) {
            const LoopId loop = open.back();
            open.pop_back();
            if (found[loop]) continue;
            found[loop] = true;
            for (const TransitionId id : program_.rulesOf(loop)) {
                const CompiledTransition& rule = program_.rules[id];
                if (rule.verb == Verb::Replace || (rule.verb == Verb::Push && !isWanted(loop)))
                    open.push_back(rule.to);
            }
        }
        return found;
    }

private:
    /// An `unwind` that does not find its target starts it on an empty stack.
    bool noteIfStartedAfresh(LoopId target) {
        const std::vector<bool> lacking = loopsWithout([&](LoopId loop) { return loop == target; });
        const auto unwinds = [&](TransitionId id) {
            return program_.rules[id].verb == Verb::Unwind && program_.rules[id].to == target;
        };
        for (LoopId loop = 0; loop < lacking.size(); ++loop) {
            if (!lacking[loop] || std::ranges::none_of(program_.rulesOf(loop), unwinds)) continue;
            bottoms_.push_back(target);
            return true;
        }
        return false;
    }

    const Program& program_;
    std::span<const StackFrame> stack_;
    std::vector<LoopId> bottoms_;
};

/// The names that the game lacks, and that some loop has for those which it pushes.
std::set<NameId> namesHandedUp(const Program& program) {
    std::set<NameId> names;
    const auto pushes = [&](TransitionId id) { return program.rules[id].verb == Verb::Push; };
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        if (std::ranges::none_of(program.rulesOf(loop), pushes)) continue;
        for (const Declaration& variable : program.loops[loop].variables.of(program.declarations)) {
            if (!offsetOf(program, variable.name, none)) names.insert(variable.name);
        }
    }
    return names;
}

bool transitionsUse(const Program& program, LoopId loop, NameId name) {
    std::vector<ExpressionNodeId> open;
    for (const TransitionId id : program.rulesOf(loop)) {
        const CompiledTransition& rule = program.rules[id];
        open.push_back(rule.guard);
        for (const CompiledAssignment& assignment : rule.set.of(program.assignments)) {
            if (assignment.target == name) return true;
            open.push_back(assignment.value);
        }
        for (const CompiledAssignment& assignment : rule.with.of(program.assignments))
            open.push_back(assignment.value);
    }
    while (!open.empty()) {
        const ExpressionNodeId id = open.back();
        open.pop_back();
        if (id == none) continue;
        const ExpressionNode& node = program.nodes[id];
        if (node.op == Op::Name && std::cmp_equal(node.number, name)) return true;
        open.insert(open.end(), {node.left, node.right});
    }
    return false;
}

}  // namespace

void requireVariablesInReach(const Program& program, std::span<const StackFrame> stack,
                             std::string_view name) {
    const std::set<NameId> variables = namesHandedUp(program);
    if (variables.empty()) return;
    const StackFrame first{program.start, 0};
    const StackFuture fromStart(program, {&first, 1});
    const StackFuture fromStack(program, stack);
    const std::vector<bool> reachable = fromStart.loopsWithout([](LoopId) { return false; });
    for (const NameId variable : variables) {
        const auto declares = [&](LoopId loop) { return offsetOf(program, variable, loop).has_value(); };
        const std::vector<bool> lacking = fromStack.loopsWithout(declares);
        const std::vector<bool> lackingAnyway = fromStart.loopsWithout(declares);
        for (LoopId loop = 0; loop < lacking.size(); ++loop) {
            if (!lacking[loop] || lackingAnyway[loop] || declares(loop)) continue;
            // A body may read any variable that it can count on.
            const Loop& source = program.game.loops[loop];
            const bool bodyMayUse = reachable[loop] && !(source.script.empty() && source.body.empty());
            if (!bodyMayUse && !transitionsUse(program, loop, variable)) continue;
            throw std::runtime_error(concat("The ", name, " has no loop with the variable ",
                                            cited(program.variables.names()[variable]), ", which ",
                                            cited(source.id), " now relies on."));
        }
    }
}

}  // namespace loopgraph
