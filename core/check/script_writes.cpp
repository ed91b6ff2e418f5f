#include "core/check/script_writes.hpp"

#include <cmath>

#include "core/check/value_classes.hpp"
#include "core/machine/evaluator.hpp"

namespace loopgraph::search {
namespace {

std::int64_t floorDivide(std::int64_t a, std::int64_t b) {
    return combine(Op::Divide, a, b).value();
}

struct LinearTerm {
    ValueClasses::UnknownId unknown;
    std::int64_t factor;
};

/// `(constant + the terms) / divisor`, rounded down. Operations on it return nothing if their result does not
/// have this form.
struct LinearSum {
    std::int64_t constant = 0;
    std::vector<LinearTerm> terms;
    std::int64_t divisor = 1;

    bool isKnown() const { return terms.empty(); }

    /// An upper bound on every number that comes up in computing it.
    double magnitude() const {
        double most = std::abs(static_cast<double>(constant)) + static_cast<double>(divisor);
        for (const LinearTerm& term : terms) most += std::abs(static_cast<double>(term.factor)) * 0x1p31;
        return most;
    }
};

/// Below this no arithmetic saturates, so the laws of algebra hold.
constexpr double safeMagnitude = 0x1p61;

LinearSum scaled(LinearSum sum, std::int64_t factor) {
    if (factor == 0) return {};
    sum.constant *= factor;
    for (LinearTerm& term : sum.terms) term.factor *= factor;
    return sum;
}

std::optional<LinearSum> plus(LinearSum a, LinearSum b) {
    if (a.isKnown()) std::swap(a, b);
    if (a.magnitude() + b.magnitude() * static_cast<double>(a.divisor) >= safeMagnitude) return std::nullopt;
    if (!b.isKnown() && (a.divisor != 1 || b.divisor != 1)) return std::nullopt;
    a.constant += b.constant * a.divisor;
    for (const LinearTerm& term : b.terms) {
        const auto same = std::ranges::find(a.terms, term.unknown, &LinearTerm::unknown);
        if (same == a.terms.end()) {
            a.terms.push_back(term);
        } else if ((same->factor += term.factor) == 0) {
            a.terms.erase(same);
        }
    }
    return a;
}

std::optional<LinearSum> minus(const LinearSum& a, const LinearSum& b) {
    if (b.magnitude() >= safeMagnitude) return std::nullopt;
    LinearSum negated = scaled(b, -1);
    negated.constant += b.divisor - 1;
    return plus(a, std::move(negated));
}

std::optional<LinearSum> product(LinearSum a, LinearSum b) {
    if (a.isKnown()) std::swap(a, b);
    if (!b.isKnown() || a.divisor != 1 || a.magnitude() * b.magnitude() >= safeMagnitude) return std::nullopt;
    return scaled(a, b.constant);
}

std::optional<LinearSum> quotient(LinearSum a, const LinearSum& b) {
    if (!b.isKnown() || b.constant <= 0 || static_cast<double>(a.divisor) * b.magnitude() >= 0x1p28)
        return std::nullopt;
    a.divisor *= b.constant;
    return a;
}

/// Evaluates transitions for one class of values. It continues past a run-time error, which at worst makes
/// more classes than are needed.
struct SymbolicEvaluator {
    const Program& program;
    const Slice& slice;
    const State& state;
    ValueClasses& classes;
    NameId& sampled;
    std::vector<VariableSlot> unknowns;
    std::vector<std::pair<std::uint32_t, LinearSum>> values;  // By index into State::values; the last counts.

    /// Fires the first transition whose `if` holds, and returns whether it changes the stack.
    bool leavesByFirstOf(std::span<const TransitionId> rules) {
        for (const TransitionId id : rules) {
            const CompiledTransition& rule = program.rules[id];
            if (!slice.guards[id] || (rule.guard != none && !holds(rule.guard))) continue;
            for (const CompiledAssignment& entry : rule.set.of(program.assignments)) evaluateSet(entry);
            for (const CompiledAssignment& entry : rule.with.of(program.assignments))
                evaluateWith(entry, rule.verb == Verb::Restart ? state.stack.back().loop : rule.to);
            return rule.verb != Verb::Stay;
        }
        return false;
    }

    void evaluateSet(const CompiledAssignment& entry) {
        const auto slot = findSlot(program, state.stack, entry.target);
        if (!slot || !slice.names[entry.target]) return splitOnFaults(entry.value);
        values.emplace_back(slot->index, valueFor(*slot->declaration, entry.value));
    }

    void evaluateWith(const CompiledAssignment& entry, LoopId loop) {
        const std::uint32_t offset = offsetOf(program, entry.target, loop).value();
        const Declaration& target = program.declarations[program.loops[loop].variables.begin + offset];
        if (target.scripted || !slice.names[entry.target]) return splitOnFaults(entry.value);
        valueFor(target, entry.value);
    }

    LinearSum valueFor(const Declaration& target, ExpressionNodeId expression) {
        const LinearSum value = valueOf(expression);
        if (!isAtMost(value, target.max)) return {target.max};
        if (isAtMost(value, target.min)) return {target.min};
        // No script can overwrite a plain variable, so each of its values is a different state.
        return target.scripted ? value : enumerate(value);
    }

    /// For an expression whose value does not matter, separates the values that raise an error.
    void splitOnFaults(ExpressionNodeId id) {
        if (id == none || !slice.canFault[id]) return;
        const ExpressionNode& node = program.nodes[id];
        if ((node.op == Op::And || node.op == Op::Or) && slice.canFault[node.right]) {
            if (holds(node.left) == (node.op == Op::And)) splitOnFaults(node.right);
            return;
        }
        splitOnFaults(node.left);
        if (node.op != Op::Divide && node.op != Op::Remainder) return splitOnFaults(node.right);
        isZero(valueOf(node.right));
    }

    bool holds(ExpressionNodeId id) { return !isAtMost(valueOf(id), 0); }

    LinearSum valueOf(ExpressionNodeId id) {
        const ExpressionNode& node = program.nodes[id];
        if (node.op < Op::Name) return {node.number};
        switch (node.op) {
            case Op::Name: return read(static_cast<NameId>(node.number));
            case Op::Negate: return apply(Op::Subtract, {}, valueOf(node.left));
            case Op::Not: return {!holds(node.left)};
            case Op::And: return {holds(node.left) && holds(node.right)};
            case Op::Or: return {holds(node.left) || holds(node.right)};
            default:
                const LinearSum left = valueOf(node.left);
                return apply(node.op, left, valueOf(node.right));
        }
    }

    LinearSum read(NameId name) {
        const auto slot = findSlot(program, state.stack, name);
        if (!slot) return {};
        for (auto entry = values.rbegin(); entry != values.rend(); ++entry) {
            if (entry->first == slot->index) return entry->second;
        }
        if (!slot->declaration->scripted) return {state.values[slot->index]};
        unknowns.push_back(*slot);
        const auto [lowest, highest] = slice.rangeOf(*slot->declaration);
        return values.emplace_back(slot->index, LinearSum{0, {{classes.add(lowest, highest), 1}}}).second;
    }

    LinearSum apply(Op op, const LinearSum& left, const LinearSum& right) {
        if (left.isKnown() && right.isKnown())
            return {combine(op, left.constant, right.constant).value_or(0)};
        if (const auto result = applyToUnknowns(op, left, right)) return *result;
        // Enumerating one side may be enough.
        return right.isKnown() ? apply(op, enumerate(left), right) : apply(op, left, enumerate(right));
    }

    std::optional<LinearSum> applyToUnknowns(Op op, const LinearSum& left, const LinearSum& right) {
        switch (op) {
            case Op::Add: return plus(left, right);
            case Op::Subtract: return minus(left, right);
            case Op::Multiply: return product(left, right);
            case Op::Divide: return isZero(right) ? LinearSum{} : quotient(left, right);
            case Op::Remainder: return isZero(right) ? std::optional(LinearSum{}) : std::nullopt;
            default: break;
        }
        const std::optional<LinearSum> difference = minus(left, right);
        if (!difference) return std::nullopt;
        switch (op) {
            case Op::Less: return LinearSum{isAtMost(*difference, -1)};
            case Op::LessOrEqual: return LinearSum{isAtMost(*difference, 0)};
            case Op::Greater: return LinearSum{!isAtMost(*difference, 0)};
            case Op::GreaterOrEqual: return LinearSum{!isAtMost(*difference, -1)};
            default: return LinearSum{isZero(*difference) == (op == Op::Equal)};
        }
    }

    bool isZero(const LinearSum& sum) { return isAtMost(sum, 0) && !isAtMost(sum, -1); }

    bool isAtMost(LinearSum sum, std::int64_t limit) {
        if (sum.isKnown()) return sum.constant <= limit;
        while (sum.terms.size() > 2 || (sum.terms.size() == 2 && sum.terms[0].factor != -sum.terms[1].factor))
            enumerateNarrowest(sum);
        const auto [x, factor] = sum.terms.front();
        const ValueClasses::UnknownId y = sum.terms.back().unknown;
        const std::int64_t most = floorDivide((limit + 1) * sum.divisor - 1 - sum.constant, std::abs(factor));
        if (x == y) return factor > 0 ? classes.isAtMost(x, most) : !classes.isAtMost(x, -most - 1);
        return factor > 0 ? classes.isDifferenceAtMost(x, y, most) : classes.isDifferenceAtMost(y, x, most);
    }

    LinearSum enumerate(LinearSum sum) {
        while (!sum.isKnown()) enumerateNarrowest(sum);
        return {floorDivide(sum.constant, sum.divisor)};
    }

    void enumerateNarrowest(LinearSum& sum) {
        const auto valueCount = [&](const LinearTerm& each) { return classes.valueCount(each.unknown); };
        const auto term = std::ranges::min_element(sum.terms, {}, valueCount);
        if (valueCount(*term) > ValueClasses::mostValues)
            sampled = std::min(sampled, unknowns[term->unknown].declaration->name);
        sum.constant += term->factor * classes.enumerate(term->unknown);
        sum.terms.erase(term);
    }
};

}  // namespace

NameId forEachWrite(const Program& program, const Slice& slice, const State& state,
                    std::span<const TransitionId> rules, std::span<const TransitionId> conditions,
                    const std::function<void(std::span<const ScriptWrite>)>& visit) {
    const bool isAtRest = state.stack.back().waiting == StackFrame::Pending::Nothing;
    NameId sampled = none;
    ValueClasses classes;
    do {
        SymbolicEvaluator evaluator{program, slice, state, classes, sampled};
        if (!(isAtRest && evaluator.leavesByFirstOf(conditions)) && !evaluator.leavesByFirstOf(rules))
            evaluator.leavesByFirstOf(conditions);
        std::vector<ScriptWrite> writes;
        for (ValueClasses::UnknownId x = 0; x < evaluator.unknowns.size(); ++x) {
            const std::int32_t before = state.values[evaluator.unknowns[x].index];
            const auto value = static_cast<std::int32_t>(classes.pick(x, before));
            if (value != before) writes.push_back({evaluator.unknowns[x], value});
        }
        visit(writes);
    } while (classes.next());
    return sampled;
}

}  // namespace loopgraph::search
