#include "core/symbolic/variable_usage.hpp"

#include <algorithm>
#include <bit>

#include "core/machine/evaluator.hpp"
#include "core/symbolic/symbolic_number.hpp"

namespace loopgraph::search {
namespace {

bool divides(Op op) {
    return op == Op::Divide || op == Op::Remainder;
}

ValueRange hullOf(const ValueRange& a, const ValueRange& b) {
    return {std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

ValueRange truthRange(bool isAlwaysTrue, bool isAlwaysFalse) {
    return {isAlwaysTrue ? 1 : 0, isAlwaysFalse ? 0 : 1};
}

std::int64_t magnitudeOf(const ValueRange& range) {
    return std::max(*combine(Op::Subtract, 0, range.lowest), range.highest);
}

/// For an operation whose extremes lie at the ends of its operands' ranges.
ValueRange rangeOfCorners(Op op, const ValueRange& a, const ValueRange& b) {
    const auto [lowest, highest] =
        std::minmax({*combine(op, a.lowest, b.lowest), *combine(op, a.lowest, b.highest),
                     *combine(op, a.highest, b.lowest), *combine(op, a.highest, b.highest)});
    return {lowest, highest};
}

ValueRange rangeOfOperation(Op op, const ValueRange& a, const ValueRange& b) {
    const bool areApart = a.highest < b.lowest || a.lowest > b.highest;
    const bool areSame = a == b && a.lowest == a.highest;
    switch (op) {
        case Op::And: return {a.lowest & b.lowest, a.highest & b.highest};
        case Op::Or: return {a.lowest | b.lowest, a.highest | b.highest};
        case Op::Equal: return truthRange(areSame, areApart);
        case Op::NotEqual: return truthRange(areApart, areSame);
        case Op::Remainder:
            return {std::min<std::int64_t>(b.lowest, 0), std::max<std::int64_t>(b.highest, 0)};
        case Op::Divide:
            if (b.lowest > 0 || b.highest < 0) return rangeOfCorners(op, a, b);
            return {-magnitudeOf(a) - 1, magnitudeOf(a)};
        default: return rangeOfCorners(op, a, b);
    }
}

std::vector<bool> findFallibleNodes(const Program& program) {
    std::vector<bool> canFault;
    const auto isFallible = [&](ExpressionNodeId id) { return id != none && canFault[id]; };
    const auto canBeZero = [](const ExpressionNode& n) { return n.op != Op::Number || n.number == 0; };
    for (const ExpressionNode& node : program.nodes) {
        canFault.push_back(isFallible(node.left) || isFallible(node.right) ||
                           (node.op == Op::Name && program.bindings[node.number].back().loop != none) ||
                           (divides(node.op) && canBeZero(program.nodes[node.right])));
    }
    return canFault;
}

std::vector<bool> findTrackedNames(const Program& program, const std::vector<bool>& canFault) {
    std::vector<ExpressionNodeId> needed;
    for (const CompiledTransition& rule : program.rules) needed.push_back(rule.guard);
    for (const CompiledGameRule& rule : program.gameRules) needed.push_back(rule.expression);
    // These operands decide whether an expression raises an error.
    for (const ExpressionNode& node : program.nodes) {
        if (divides(node.op)) needed.push_back(node.right);
        if (node.op >= Op::And && canFault[node.right]) needed.push_back(node.left);
    }
    std::vector<std::vector<ExpressionNodeId>> valuesOf(program.bindings.size());
    for (const auto& [target, value] : program.assignments) valuesOf[target].push_back(value);
    std::vector<bool> isTracked(program.bindings.size());
    for (std::size_t i = 0; i < needed.size(); ++i) {
        forEachName(program, needed[i], [&](NameId name) {
            if (!isTracked[name]) needed.insert(needed.end(), valuesOf[name].begin(), valuesOf[name].end());
            isTracked[name] = true;
        });
    }
    return isTracked;
}

/// Widens each range by the assignments to its name until none changes.
std::vector<ValueRange> findRanges(const Program& program, const VariableUsage& usage, Budget& budget) {
    constexpr ValueRange nothing{limits::highestNumber + 1, limits::lowestNumber - 1};
    std::vector<ValueRange> ranges(program.bindings.size(), nothing);
    std::vector<ValueRange> allowed = ranges;
    for (const Declaration& variable : program.declarations)
        allowed[variable.name] = hullOf(allowed[variable.name], usage.limitsOf(variable));
    for (const Declaration& variable : program.declarations) {
        // Where the declarations of a name differ, clamping can give the limits of any of them.
        const ValueRange own = usage.limitsOf(variable);
        const bool hasAll = variable.scripted || own != allowed[variable.name];
        ranges[variable.name] =
            hullOf(ranges[variable.name], hasAll ? own : ValueRange{variable.initial, variable.initial});
    }
    for (int pass = 0, changes = 1; changes > 0; ++pass) {
        changes = 0;
        for (const auto& [target, value] : program.assignments) {
            budget.tick();
            const ValueRange assigned = rangeOf(program, value, ranges);
            const auto [least, most] = allowed[target];
            ValueRange& range = ranges[target];
            const ValueRange before = range;
            // One that still grows after the first passes is a counter, and goes straight to its limit.
            if (assigned.lowest < range.lowest)
                range.lowest = pass < 2 ? std::max(assigned.lowest, least) : least;
            if (assigned.highest > range.highest)
                range.highest = pass < 2 ? std::min(assigned.highest, most) : most;
            changes += range == before ? 0 : 1;
        }
    }
    return ranges;
}

/// Whether it is a variable, perhaps with a constant added or subtracted.
bool isShiftedName(const Program& program, const ExpressionNode& node) {
    if (node.op != Op::Add && node.op != Op::Subtract) return node.op == Op::Name;
    return program.nodes[node.left].op == Op::Name && program.nodes[node.right].op == Op::Number;
}

bool isCheapInAnyRange(const Program& program, const ExpressionNode& node) {
    constexpr std::int64_t mostCheapFactor = 128;
    const auto isUpTo = [&](ExpressionNodeId id, std::int64_t most) {
        return program.nodes[id].op == Op::Number && program.nodes[id].number <= most;
    };
    if (node.op == Op::Multiply)
        return isUpTo(node.left, mostCheapFactor) || isUpTo(node.right, mostCheapFactor);
    if (node.op == Op::Remainder)
        return isShiftedName(program, program.nodes[node.left]) && isUpTo(node.right, mostCheapDivisor);
    return node.op != Op::Divide || isUpTo(node.right, mostCheapFactor);
}

std::vector<bool> findCostlyNodes(const Program& program, std::span<const ValueRange> ranges) {
    constexpr std::uint64_t mostCheapBits = 16;
    std::vector<bool> isCostly;
    const auto holdsCostly = [&](ExpressionNodeId id) { return id != none && isCostly[id]; };
    const auto widthOf = [&](ExpressionNodeId id) {
        return std::bit_width(static_cast<std::uint64_t>(magnitudeOf(rangeOf(program, id, ranges))));
    };
    for (const ExpressionNode& node : program.nodes) {
        isCostly.push_back(
            holdsCostly(node.left) || holdsCostly(node.right) ||
            (!isCheapInAnyRange(program, node) && widthOf(node.left) + widthOf(node.right) > mostCheapBits));
    }
    return isCostly;
}

}  // namespace

ValueRange rangeOf(const Program& program, ExpressionNodeId id, std::span<const ValueRange> byName) {
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::Name) return byName[node.number];
    if (node.op == Op::At) return {0, 1};
    if (node.left == none) return {node.number, node.number};
    const ValueRange left = rangeOf(program, node.left, byName);
    if (node.op == Op::Negate) return rangeOfCorners(Op::Subtract, {0, 0}, left);
    if (node.op == Op::Not) return {1 - left.highest, 1 - left.lowest};
    return rangeOfOperation(node.op, left, rangeOf(program, node.right, byName));
}

VariableUsage::VariableUsage(const Program& program, Budget& budget) : canFault(findFallibleNodes(program)) {
    // Enough for each variable on the deepest stack, and in its checkpoint, to hold a different one.
    const auto texts = std::ranges::count(program.declarations, ValueType::Text, &Declaration::type);
    lastText_ = std::min(program.texts.size() + 2 * texts * program.game.maxDepth, limits::highestNumber);
    isTracked = findTrackedNames(program, canFault);
    ranges = findRanges(program, *this, budget);
    isCostly = findCostlyNodes(program, ranges);
}

ValueRange VariableUsage::limitsOf(const Declaration& variable) const {
    if (variable.type == ValueType::Number) return {variable.min, variable.max};
    return {0, variable.type == ValueType::Text ? lastText_ : 1};
}

}  // namespace loopgraph::search
