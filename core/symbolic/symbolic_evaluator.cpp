#include "core/symbolic/symbolic_evaluator.hpp"

#include <utility>

#include "core/machine/evaluator.hpp"

namespace loopgraph::search {

bdd SymbolicEvaluator::whereTrue(ExpressionNodeId id) {
    const ExpressionNode& node = encoding_.program.nodes[id];
    switch (node.op) {
        case Op::Not: return !whereTrue(node.left);
        case Op::And: return whereTrue(node.left) & whereTrue(node.right);
        case Op::Or: return whereTrue(node.left) | whereTrue(node.right);
        case Op::Less: return whereLess(valueOf(node.left), valueOf(node.right));
        case Op::LessOrEqual: return !whereLess(valueOf(node.right), valueOf(node.left));
        case Op::Greater: return whereLess(valueOf(node.right), valueOf(node.left));
        case Op::GreaterOrEqual: return !whereLess(valueOf(node.left), valueOf(node.right));
        case Op::Equal: return whereEqual(valueOf(node.left), valueOf(node.right));
        case Op::NotEqual: return !whereEqual(valueOf(node.left), valueOf(node.right));
        default: {
            const SymbolicNumber value = valueOf(id);
            return !value.isConstant() ? value.bits.front() : value.lowest != 0 ? bddtrue : bddfalse;
        }
    }
}

SymbolicNumber SymbolicEvaluator::valueOf(ExpressionNodeId id) {
    const Program& program = encoding_.program;
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::Name) {
        const auto slot = findSlot(program, stack_, static_cast<NameId>(node.number));
        return slot ? valueAt(slot->index) : SymbolicNumber();
    }
    if (node.op == Op::At) {
        const State state{{stack_.begin(), stack_.end()}, {}};
        return SymbolicNumber::constant(isAt(program, state, static_cast<std::uint32_t>(node.number)) ? 1
                                                                                                      : 0);
    }
    if (node.left == none) return SymbolicNumber::constant(node.number);
    if (node.op == Op::Not || node.op >= Op::Less) return SymbolicNumber::truth(whereTrue(id));
    using Limits = std::numeric_limits<std::int64_t>;
    return clamped(arithmetic(id), Limits::min(), Limits::max());
}

SymbolicNumber SymbolicEvaluator::arithmetic(ExpressionNodeId id) {
    const ExpressionNode& node = encoding_.program.nodes[id];
    const SymbolicNumber left = valueOf(node.left);
    if (node.op == Op::Negate) return negated(left);
    const SymbolicNumber right = valueOf(node.right);
    if (node.op == Op::Add) return sum(left, right);
    if (node.op == Op::Subtract) return sum(left, negated(right));
    const auto operation = node.op == Op::Multiply ? product : node.op == Op::Divide ? quotient : modulo;
    return operation(left, right, encoding_.usage.isCostly[id] ? care_ : bddtrue, encoding_.budget);
}

void SymbolicEvaluator::addFaults(ExpressionNodeId id, SymbolicFaults& faults) {
    if (id == none || !encoding_.usage.canFault[id]) return;
    const ExpressionNode& node = encoding_.program.nodes[id];
    if (node.op == Op::Name && !findSlot(encoding_.program, stack_, static_cast<NameId>(node.number)))
        faults.missingVariable |= std::exchange(faults.none, bddfalse);
    addFaults(node.left, faults);
    bdd skipsRight = bddfalse;
    if (node.op >= Op::And && encoding_.usage.canFault[node.right]) {
        const bdd left = whereTrue(node.left);
        skipsRight = faults.none & (node.op == Op::And ? !left : left);
        faults.none -= skipsRight;
    }
    addFaults(node.right, faults);
    faults.none |= skipsRight;
    if (node.op != Op::Divide && node.op != Op::Remainder) return;
    const bdd byZero = faults.none & whereEqual(valueOf(node.right), SymbolicNumber());
    faults.divisionByZero |= byZero;
    faults.none -= byZero;
}

SymbolicNumber SymbolicEvaluator::valueAt(std::uint32_t index) const {
    if (const auto known = assigned.find(index); known != assigned.end()) return known->second;
    const BitSlot* slot = layout_.slots[index];
    return slot ? slot->symbolicValue() : SymbolicNumber::constant(layout_.declarations[index]->initial);
}

}  // namespace loopgraph::search
