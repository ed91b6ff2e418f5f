#include "core/check/slice.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "core/model/keys.hpp"

namespace loopgraph::search {
namespace {

bool divides(Op op) {
    return op == Op::Divide || op == Op::Remainder;
}

/// The values that a guard requires of one variable.
struct RequiredRange {
    std::int64_t name;
    std::int64_t lowest = limits::lowestNumber;
    std::int64_t highest = limits::highestNumber;
};

/// Adds only the ranges that the guard states directly, as in `cursor == 2 and not muted`.
void addRequiredRanges(const Program& program, ExpressionNodeId id, std::vector<RequiredRange>& ranges) {
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::And) {
        addRequiredRanges(program, node.left, ranges);
        return addRequiredRanges(program, node.right, ranges);
    }
    if (node.op == Op::Name) return ranges.push_back({node.number, 1, 1});
    if (node.left == none || program.nodes[node.left].op != Op::Name) return;
    const std::int64_t name = program.nodes[node.left].number;
    if (node.op == Op::Not) return ranges.push_back({name, 0, 0});
    if (node.right == none || program.nodes[node.right].op >= Op::Name) return;
    const std::int64_t constant = std::min(program.nodes[node.right].number, limits::highestNumber + 1);
    switch (node.op) {
        case Op::Equal: return ranges.push_back({name, constant, constant});
        case Op::Less: return ranges.push_back({.name = name, .highest = constant - 1});
        case Op::LessOrEqual: return ranges.push_back({.name = name, .highest = constant});
        case Op::Greater: return ranges.push_back({name, constant + 1});
        case Op::GreaterOrEqual: return ranges.push_back({name, constant});
        default: return;
    }
}

bool contradict(const std::vector<RequiredRange>& some, const std::vector<RequiredRange>& others) {
    return std::ranges::find_first_of(some, others, [](const RequiredRange& a, const RequiredRange& b) {
               return a.name == b.name && std::max(a.lowest, b.lowest) > std::min(a.highest, b.highest);
           }) != some.end();
}

}  // namespace

Slicer::Slicer(const Program& program, std::vector<bool> mayBeMissing, Budget& budget)
    : program_(program), shadowedBy_(program.rules.size()), assignments_(program.bindings.size()) {
    core_.names = core_.isScripted = std::vector<bool>(program.bindings.size());
    for (const Declaration& variable : program.declarations) {
        if (variable.scripted) core_.isScripted[variable.name] = true;
    }
    core_.guards = core_.rules = std::vector<bool>(program.rules.size());
    core_.mayBeMissing = std::move(mayBeMissing);
    const auto canFault = [&](ExpressionNodeId id) { return id != none && core_.canFault[id]; };
    const auto canBeZero = [](const ExpressionNode& n) { return n.op != Op::Number || n.number == 0; };
    for (const ExpressionNode& node : program.nodes) {
        core_.canFault.push_back(canFault(node.left) || canFault(node.right) ||
                                 (node.op == Op::Name && core_.mayBeMissing[node.number]) ||
                                 (divides(node.op) && canBeZero(program.nodes[node.right])));
    }
    findShadowingStays(budget);
    findCore();
}

// Only guarded stays are listed, as the guards of all other transitions are in every slice anyway.
void Slicer::findShadowingStays(Budget& budget) {
    std::vector<std::vector<RequiredRange>> ranges(program_.rules.size());
    for (TransitionId rule = 0; rule < program_.rules.size(); ++rule) {
        const ExpressionNodeId guard = program_.rules[rule].guard;
        if (guard != none && !core_.canFault[guard]) addRequiredRanges(program_, guard, ranges[rule]);
    }
    std::bitset<keyCapacity> namedKeys;
    for (const auto& [trigger, rule] : program_.listeners) {
        if (trigger.kind == EventKind::Key && trigger.symbol != Event::any) namedKeys.set(trigger.symbol);
    }
    const bool hasUnnamedKey = namedKeys.count() < keyNames().size();
    const auto shadows = [&](const Listener& first, const Listener& later) {
        // The player can still reach a `*` with some other key or command.
        const bool hasOtherInput = first.trigger.symbol != Event::any && later.trigger.symbol == Event::any &&
                                   (later.trigger.kind == EventKind::Command ||
                                    (later.trigger.kind == EventKind::Key && hasUnnamedKey));
        return !hasOtherInput && !contradict(ranges[first.rule], ranges[later.rule]);
    };
    const auto isGuardedStay = [&](const Listener& listener) {
        return program_.rules[listener.rule].verb == Verb::Stay &&
               program_.rules[listener.rule].guard != none;
    };
    for (std::uint32_t scope = 0; scope < program_.scopes.size(); ++scope) {
        const std::span<const Listener> own = program_.scopes[scope].listeners.of(program_.listeners);
        if (std::ranges::none_of(own, isGuardedStay)) continue;
        std::multimap<Event, const Listener*> earlier;
        std::size_t position = 0;
        program_.forEachListener(scope, [&](const Listener& later) {
            const auto compareWith = [&](std::uint32_t lowestSymbol, std::uint32_t highestSymbol) {
                budget.tick();
                const auto end = earlier.upper_bound({later.trigger.kind, highestSymbol});
                for (auto at = earlier.lower_bound({later.trigger.kind, lowestSymbol}); at != end; ++at) {
                    budget.tick();
                    if (shadows(*at->second, later)) shadowedBy_[later.rule].push_back(at->second->rule);
                }
            };
            if (later.trigger.symbol != Event::any) compareWith(later.trigger.symbol, later.trigger.symbol);
            compareWith(later.trigger.symbol == Event::any ? 0 : Event::any, Event::any);
            if (position++ < own.size() && isGuardedStay(later)) earlier.emplace(later.trigger, &later);
        });
    }
}

void Slicer::findCore() {
    std::vector<TransitionId> rules;
    std::vector<ExpressionNodeId> causesOfFaults;
    for (TransitionId id = 0; id < program_.rules.size(); ++id) {
        const CompiledTransition& rule = program_.rules[id];
        bool matters = rule.verb != Verb::Stay || (rule.guard != none && core_.canFault[rule.guard]);
        forEachAssignment(program_, rule, [&](const CompiledAssignment& assignment) {
            assignments_[assignment.target].emplace_back(id, assignment.value);
            matters |= core_.canFault[assignment.value] || core_.mayBeMissing[assignment.target];
            addCausesOfFaults(assignment.value, causesOfFaults);
        });
        if (matters) rules.push_back(id);
    }
    // A timer is used up whichever transition fires. That may be a point of no return, which must name the
    // right one. So may `start` and a result, but only if a script can write something first.
    const bool hasScripts = std::ranges::any_of(program_.declarations, &Declaration::scripted);
    for (const auto& [trigger, rule] : program_.listeners) {
        if (trigger.kind == EventKind::Timer || (hasScripts && trigger.kind >= EventKind::Start))
            rules.push_back(rule);
    }
    core_ = extendCore(rules, std::move(causesOfFaults));
}

/// Adds the operands that decide whether the expression raises an error.
void Slicer::addCausesOfFaults(ExpressionNodeId id, std::vector<ExpressionNodeId>& causes) const {
    if (id == none || !core_.canFault[id]) return;
    const ExpressionNode& node = program_.nodes[id];
    if (divides(node.op)) causes.push_back(node.right);
    if ((node.op == Op::And || node.op == Op::Or) && core_.canFault[node.right]) causes.push_back(node.left);
    addCausesOfFaults(node.left, causes);
    addCausesOfFaults(node.right, causes);
}

/// Adds those transitions and expressions to the core, with everything that they depend on.
Slice Slicer::extendCore(const std::vector<TransitionId>& rules, std::vector<ExpressionNodeId> needed) const {
    Slice slice = core_;
    const auto addRule = [&](TransitionId rule) {
        if (slice.rules[rule]) return;
        slice.rules[rule] = true;
        needed.push_back(program_.rules[rule].guard);
        for (const TransitionId stay : shadowedBy_[rule]) needed.push_back(program_.rules[stay].guard);
    };
    std::ranges::for_each(rules, addRule);
    for (std::size_t i = 0; i < needed.size(); ++i) {
        forEachName(program_, needed[i], [&](NameId name) {
            if (slice.names[name]) return;
            slice.names[name] = true;
            for (const auto& [rule, value] : assignments_[name]) {
                addRule(rule);
                needed.push_back(value);
            }
        });
    }
    // Other transitions may now depend on tracked variables alone, and so be decided at no extra cost.
    slice.guards.assign(program_.rules.size(), true);
    for (TransitionId rule = 0; rule < program_.rules.size(); ++rule) {
        forEachName(program_, program_.rules[rule].guard, [&](NameId name) {
            if (!slice.names[name]) slice.guards[rule] = false;
        });
    }
    const auto isKnown = [&](TransitionId rule) -> bool { return slice.guards[rule]; };
    for (TransitionId rule = 0; rule < program_.rules.size(); ++rule)
        slice.rules[rule] = isKnown(rule) && std::ranges::all_of(shadowedBy_[rule], isKnown);

    std::int64_t texts = program_.texts.size();
    for (std::uint32_t i = 0; i < program_.declarations.size(); ++i) {
        const Declaration& variable = program_.declarations[i];
        if (variable.type != ValueType::Text || !slice.names[variable.name]) continue;
        texts += variable.scripted || i >= program_.gameVariables.begin ? 1 : program_.game.maxDepth;
    }
    slice.textCount = static_cast<std::int32_t>(std::min(texts, limits::highestNumber));
    return slice;
}

}  // namespace loopgraph::search
