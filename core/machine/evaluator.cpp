#include "core/machine/evaluator.hpp"

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();

std::int64_t add(std::int64_t a, std::int64_t b) {
    std::int64_t sum = 0;
    return !__builtin_add_overflow(a, b, &sum) ? sum : (a < 0 ? lowest : highest);
}

std::int64_t subtract(std::int64_t a, std::int64_t b) {
    std::int64_t difference = 0;
    return !__builtin_sub_overflow(a, b, &difference) ? difference : (a < 0 ? lowest : highest);
}

std::int64_t multiply(std::int64_t a, std::int64_t b) {
    std::int64_t product = 0;
    return !__builtin_mul_overflow(a, b, &product) ? product : ((a < 0) != (b < 0) ? lowest : highest);
}

// A divisor of -1 is set apart, as the processor traps on lowest / -1.

std::int64_t divide(std::int64_t a, std::int64_t b) {
    if (b == -1) return subtract(0, a);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

std::int64_t remainder(std::int64_t a, std::int64_t b) {
    const std::int64_t rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

}  // namespace

std::int64_t Evaluator::valueOf(ExpressionNodeId id) {
    const ExpressionNode& node = nodes_[id];
    switch (node.op) {
        case Op::Number:
        case Op::Boolean:
        case Op::Text: return node.number;
        case Op::Name: {
            const auto slot = slotOf(static_cast<NameId>(node.number));
            return slot ? state_.values[slot->index] : 0;
        }
        case Op::At: return isAt(program_, state_, static_cast<std::uint32_t>(node.number));
        case Op::Negate: return subtract(0, valueOf(node.left));
        case Op::Not: return !valueOf(node.left);
        case Op::And: return valueOf(node.left) && valueOf(node.right);
        case Op::Or: return valueOf(node.left) || valueOf(node.right);
        default: {
            const std::int64_t left = valueOf(node.left);
            const auto result = combine(node.op, left, valueOf(node.right));
            if (!result && !fault_) fault_ = {Code::DivisionByZero};
            return result.value_or(0);
        }
    }
}

std::optional<std::int64_t> combine(Op op, std::int64_t left, std::int64_t right) {
    if (right == 0 && (op == Op::Divide || op == Op::Remainder)) return std::nullopt;
    switch (op) {
        case Op::Multiply: return multiply(left, right);
        case Op::Divide: return divide(left, right);
        case Op::Remainder: return remainder(left, right);
        case Op::Add: return add(left, right);
        case Op::Subtract: return subtract(left, right);
        case Op::Less: return left < right;
        case Op::LessOrEqual: return left <= right;
        case Op::Greater: return left > right;
        case Op::GreaterOrEqual: return left >= right;
        case Op::Equal: return left == right;
        default: return left != right;
    }
}

std::optional<VariableSlot> Evaluator::slotOf(NameId name) {
    const auto slot = findSlot(program_, state_.stack, name);
    if (!slot && !fault_) fault_ = {Code::MissingVariable, name};
    return slot;
}

bool isAt(const Program& program, const State& state, std::uint32_t scope) {
    std::uint32_t around = state.stack.empty() ? none : state.stack.back().loop;
    while (around != none && around != scope) around = program.scopes[around].outer;
    return around != none;
}

std::string describe(const Program& program, const Fault& fault) {
    if (fault.code == Code::DivisionByZero) return "A number is divided by zero.";
    if (fault.code == Code::MissingVariable) {
        return concat("Neither the game nor any loop on the stack has the variable ",
                      cited(program.variables.names()[fault.name]), ".");
    }
    return concat("The stack is full: `maxDepth` is ", program.game.maxDepth, ".");
}

}  // namespace loopgraph
