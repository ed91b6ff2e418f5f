#include "core/check/writes.hpp"

#include <cmath>

#include "core/check/region.hpp"
#include "core/machine/evaluator.hpp"

namespace loopgraph::search {
namespace {

std::int64_t floorDivide(std::int64_t a, std::int64_t b) {
    return combine(Op::Divide, a, b).value();
}

/// `(constant + the terms) / divisor`, rounded down.
struct Sum {
    struct Term {
        Region::Unknown unknown;
        std::int64_t factor;
    };

    std::int64_t constant = 0;
    std::vector<Term> terms;
    std::int64_t divisor = 1;

    bool isKnown() const { return terms.empty(); }

    /// No less than any number that comes up in computing it.
    double magnitude() const {
        double most = std::abs(static_cast<double>(constant)) + static_cast<double>(divisor);
        for (const Term& term : terms) most += std::abs(static_cast<double>(term.factor)) * 0x1p31;
        return most;
    }
};

/// Below this, nothing saturates, and so the laws of algebra hold.
constexpr double safeMagnitude = 0x1p61;

Sum times(Sum sum, std::int64_t factor) {
    if (factor == 0) return {};
    sum.constant *= factor;
    for (Sum::Term& term : sum.terms) term.factor *= factor;
    return sum;
}

Sum negated(const Sum& sum) {
    Sum opposite = times(sum, -1);
    opposite.constant += sum.divisor - 1;
    return opposite;
}

/// Each of these gives nothing where the result is no Sum.
std::optional<Sum> plus(Sum a, Sum b) {
    if (a.isKnown()) std::swap(a, b);
    if (a.magnitude() + b.magnitude() * static_cast<double>(a.divisor) >= safeMagnitude) return std::nullopt;
    if (!b.isKnown() && (a.divisor != 1 || b.divisor != 1)) return std::nullopt;
    a.constant += b.constant * a.divisor;
    for (const Sum::Term& term : b.terms) {
        const auto same = std::ranges::find(a.terms, term.unknown, &Sum::Term::unknown);
        if (same == a.terms.end()) {
            a.terms.push_back(term);
        } else if ((same->factor += term.factor) == 0) {
            a.terms.erase(same);
        }
    }
    return a;
}

std::optional<Sum> minus(const Sum& a, const Sum& b) {
    return b.magnitude() < safeMagnitude ? plus(a, negated(b)) : std::nullopt;
}

std::optional<Sum> product(Sum a, Sum b) {
    if (a.isKnown()) std::swap(a, b);
    if (!b.isKnown() || a.divisor != 1 || a.magnitude() * b.magnitude() >= safeMagnitude) return std::nullopt;
    return times(a, b.constant);
}

std::optional<Sum> quotient(Sum a, const Sum& b) {
    if (!b.isKnown() || b.constant <= 0 || static_cast<double>(a.divisor) * b.magnitude() >= 0x1p28) {
        return std::nullopt;
    }
    a.divisor *= b.constant;
    return a;
}

}  // namespace

/// Evaluates a sequel for one class of values. It carries on past a run-time error, which at worst makes
/// more classes than are needed.
class WriteFinder::Computation {
public:
    Computation(const WriteFinder& finder, const State& state, Region& region)
        : finder_(finder), program_(finder.program_), slice_(finder.slice_), state_(state), region_(region) {}

    NameId sampled = none;

    std::vector<Write> writesFor(const Sequel& sequel) {
        const bool isAtRest = state_.stack.back().waiting == StackFrame::Pending::Nothing;
        const bool hasLeft =
            (isAtRest && leavesByFirstOf(sequel.conditions)) || leavesByFirstOf(sequel.rules);
        if (!hasLeft) leavesByFirstOf(sequel.conditions);
        std::vector<Write> writes;
        for (Region::Unknown x = 0; x < unknowns_.size(); ++x) {
            const std::int32_t before = state_.values[unknowns_[x].index];
            const auto value = static_cast<std::int32_t>(region_.pick(x, before));
            if (value != before) writes.push_back({unknowns_[x], value});
        }
        return writes;
    }

private:
    bool leavesByFirstOf(std::span<const TransitionId> rules) {
        for (const TransitionId id : rules) {
            const CompiledTransition& rule = program_.rules[id];
            if (!slice_.guards[id] || (rule.guard != none && !holds(rule.guard))) continue;
            for (const CompiledAssignment& setting : rule.set.of(program_.assignments)) assign(setting);
            for (const CompiledAssignment& setting : rule.with.of(program_.assignments))
                handOver(setting, rule);
            return rule.verb != Verb::Stay;
        }
        return false;
    }

    void assign(const CompiledAssignment& setting) {
        const auto slot = findSlot(program_, state_.stack, setting.target);
        if (!slot || !slice_.names[setting.target]) return seekFaults(setting.value);
        Sum value = valueFor(*slot->declaration, setting.value);
        values_.emplace_back(slot->index, std::move(value));
    }

    void handOver(const CompiledAssignment& setting, const CompiledTransition& rule) {
        const LoopId loop = rule.verb == Verb::Restart ? state_.stack.back().loop : rule.to;
        const Declaration& target = program_.loops[loop].variables.of(
            program_.declarations)[offsetOf(program_, setting.target, loop).value()];
        if (target.scripted || !slice_.names[setting.target]) return seekFaults(setting.value);
        valueFor(target, setting.value);
    }

    Sum valueFor(const Declaration& target, ExpressionNodeId expression) {
        const Sum value = valueOf(expression);
        if (!isAtMost(value, target.max)) return {target.max};
        if (isAtMost(value, target.min)) return {target.min};
        // No script can overwrite the others, so each of their values is a state of its own.
        return target.scripted ? value : Sum{pin(value)};
    }

    void seekFaults(ExpressionNodeId id) {
        if (id == none || !slice_.canFault[id]) return;
        const ExpressionNode& node = program_.nodes[id];
        if ((node.op == Op::And || node.op == Op::Or) && slice_.canFault[node.right]) {
            if (holds(node.left) == (node.op == Op::And)) seekFaults(node.right);
            return;
        }
        seekFaults(node.left);
        if (node.op != Op::Divide && node.op != Op::Remainder) return seekFaults(node.right);
        isZero(valueOf(node.right));
    }

    bool holds(ExpressionNodeId id) { return !isAtMost(valueOf(id), 0); }

    Sum valueOf(ExpressionNodeId id) {
        const ExpressionNode& node = program_.nodes[id];
        switch (node.op) {
            case Op::Number:
            case Op::Boolean:
            case Op::Text: return {node.number};
            case Op::Name: return read(static_cast<NameId>(node.number));
            case Op::Negate: return apply(Op::Subtract, {}, valueOf(node.left));
            case Op::Not: return {!holds(node.left)};
            case Op::And: return {holds(node.left) && holds(node.right)};
            case Op::Or: return {holds(node.left) || holds(node.right)};
            default: {
                const Sum left = valueOf(node.left);
                return apply(node.op, left, valueOf(node.right));
            }
        }
    }

    Sum read(NameId name) {
        const auto slot = findSlot(program_, state_.stack, name);
        if (!slot) return {};
        for (auto entry = values_.rbegin(); entry != values_.rend(); ++entry) {
            if (entry->first == slot->index) return entry->second;
        }
        const Declaration& variable = *slot->declaration;
        if (!variable.scripted) return {state_.values[slot->index]};
        unknowns_.push_back(*slot);
        const Region::Unknown x =
            variable.type == ValueType::Number
                ? region_.add(variable.min, variable.max)
                : region_.add(0, variable.type == ValueType::Text ? finder_.textCount_ - 1 : 1);
        return values_.emplace_back(slot->index, Sum{0, {{x, 1}}}).second;
    }

    Sum apply(Op op, const Sum& left, const Sum& right) {
        if (!left.isKnown() || !right.isKnown()) {
            if (const auto result = applyToUnknowns(op, left, right)) return *result;
            // With one side pinned, the other may yet stay unknown.
            const bool pinsRight = !right.isKnown();
            return apply(op, pinsRight ? left : Sum{pin(left)}, pinsRight ? Sum{pin(right)} : right);
        }
        return {combine(op, left.constant, right.constant).value_or(0)};
    }

    std::optional<Sum> applyToUnknowns(Op op, const Sum& left, const Sum& right) {
        switch (op) {
            case Op::Add: return plus(left, right);
            case Op::Subtract: return minus(left, right);
            case Op::Multiply: return product(left, right);
            case Op::Divide: return isZero(right) ? Sum{} : quotient(left, right);
            case Op::Remainder: return isZero(right) ? std::optional(Sum{}) : std::nullopt;
            default: break;
        }
        const std::optional<Sum> difference = minus(left, right);
        if (!difference) return std::nullopt;
        switch (op) {
            case Op::Less: return Sum{isAtMost(*difference, -1)};
            case Op::LessOrEqual: return Sum{isAtMost(*difference, 0)};
            case Op::Greater: return Sum{!isAtMost(*difference, 0)};
            case Op::GreaterOrEqual: return Sum{!isAtMost(*difference, -1)};
            default: return Sum{isZero(*difference) == (op == Op::Equal)};
        }
    }

    bool isZero(const Sum& sum) { return isAtMost(sum, 0) && !isAtMost(sum, -1); }

    bool isAtMost(Sum sum, std::int64_t limit) {
        if (sum.isKnown()) return sum.constant <= limit;
        const auto isDifference = [&] {
            return sum.terms.size() == 2 && sum.terms[0].factor == -sum.terms[1].factor;
        };
        while (sum.terms.size() > 1 && !isDifference()) pinNarrowest(sum);
        const std::int64_t room = (limit + 1) * sum.divisor - 1 - sum.constant;
        const auto [x, factor] = sum.terms.front();
        const std::int64_t most = floorDivide(room, std::abs(factor));
        if (!isDifference()) return factor > 0 ? region_.isAtMost(x, most) : !region_.isAtMost(x, -most - 1);
        const Region::Unknown y = sum.terms.back().unknown;
        return factor > 0 ? region_.isDifferenceAtMost(x, y, most) : region_.isDifferenceAtMost(y, x, most);
    }

    std::int64_t pin(Sum sum) {
        while (!sum.isKnown()) pinNarrowest(sum);
        return floorDivide(sum.constant, sum.divisor);
    }

    void pinNarrowest(Sum& sum) {
        const auto term = std::ranges::min_element(
            sum.terms, {}, [&](const Sum::Term& each) { return region_.valueCount(each.unknown); });
        if (region_.valueCount(term->unknown) > Region::mostValues) {
            sampled = unknowns_[term->unknown].declaration->name;
        }
        sum.constant += term->factor * region_.pin(term->unknown);
        sum.terms.erase(term);
    }

    const WriteFinder& finder_;
    const Program& program_;
    const Slice& slice_;
    const State& state_;
    Region& region_;
    std::vector<VariableSlot> unknowns_;
    std::vector<std::pair<std::uint32_t, Sum>> values_;  // By index into State::values; the last one counts.
};

std::int32_t textCount(const Program& program, const Slice& slice) {
    std::int64_t count = program.texts.size();
    for (std::uint32_t i = 0; i < program.declarations.size(); ++i) {
        const Declaration& variable = program.declarations[i];
        if (variable.type != ValueType::Text || !slice.names[variable.name]) continue;
        count += variable.scripted || i >= program.gameVariables.begin ? 1 : program.game.maxDepth;
    }
    return static_cast<std::int32_t>(std::min(count, limits::highestNumber));
}

NameId WriteFinder::forEachWrite(const State& state, const Sequel& sequel,
                                 const std::function<void(std::span<const Write>)>& visit) const {
    NameId sampled = none;
    Region region;
    do {
        Computation computation(*this, state, region);
        visit(computation.writesFor(sequel));
        sampled = std::min(sampled, computation.sampled);
    } while (region.next());
    return sampled;
}

}  // namespace loopgraph::search
