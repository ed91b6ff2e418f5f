#include "core/check/relevance.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "core/model/keys.hpp"

namespace loopgraph::search {
namespace {

bool divides(Op op) {
    return op == Op::Divide || op == Op::Remainder;
}

/// What a guard demands of one variable.
struct Demand {
    std::int64_t name;
    std::int64_t lowest = limits::lowestNumber;
    std::int64_t highest = limits::highestNumber;
};

/// Those that the guard states plainly, as in `cursor == 2 and not muted`.
void addDemands(const Program& program, ExpressionNodeId id, std::vector<Demand>& demands) {
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::And) {
        addDemands(program, node.left, demands);
        return addDemands(program, node.right, demands);
    }
    if (node.op == Op::Name) return demands.push_back({node.number, 1, 1});
    if (node.left == none || program.nodes[node.left].op != Op::Name) return;
    const std::int64_t name = program.nodes[node.left].number;
    if (node.op == Op::Not) return demands.push_back({name, 0, 0});
    if (node.right == none || program.nodes[node.right].op >= Op::Name) return;
    const std::int64_t constant = std::min(program.nodes[node.right].number, limits::highestNumber + 1);
    switch (node.op) {
        case Op::Equal: return demands.push_back({name, constant, constant});
        case Op::Less: return demands.push_back({.name = name, .highest = constant - 1});
        case Op::LessOrEqual: return demands.push_back({.name = name, .highest = constant});
        case Op::Greater: return demands.push_back({name, constant + 1});
        case Op::GreaterOrEqual: return demands.push_back({name, constant});
        default: return;
    }
}

bool contradict(const std::vector<Demand>& some, const std::vector<Demand>& others) {
    return std::ranges::any_of(some, [&](const Demand& a) {
        return std::ranges::any_of(others, [&](const Demand& b) {
            return a.name == b.name && std::max(a.lowest, b.lowest) > std::min(a.highest, b.highest);
        });
    });
}

bool hasUnnamedKey(const Program& program) {
    std::bitset<keyCapacity> named;
    for (const auto& [trigger, rule] : program.listeners) {
        if (trigger.kind == Event::Kind::Key && trigger.symbol != Event::any) named.set(trigger.symbol);
    }
    return named.count() < keyNames().size();
}

}  // namespace

/// Widens a slice until nothing in it depends on anything outside.
class Dependencies::Closure {
public:
    Closure(const Dependencies& dependencies, Slice slice)
        : dependencies_(dependencies), program_(dependencies.program_), slice_(std::move(slice)) {}

    void follow(TransitionId rule) {
        if (slice_.rules[rule]) return;
        slice_.rules[rule] = true;
        keep(program_.rules[rule].guard);
        for (const TransitionId hider : dependencies_.hiders_[rule]) keep(program_.rules[hider].guard);
    }

    /// Keeps what decides whether the expression raises an error, though not what decides its value.
    void keepFaultsOf(ExpressionNodeId id) {
        if (id == none || !slice_.canFault[id]) return;
        const ExpressionNode& node = program_.nodes[id];
        if (divides(node.op)) keep(node.right);
        if ((node.op == Op::And || node.op == Op::Or) && slice_.canFault[node.right]) keep(node.left);
        keepFaultsOf(node.left);
        keepFaultsOf(node.right);
    }

    Slice finish() && {
        while (!newNames_.empty()) {
            const NameId name = newNames_.back();
            newNames_.pop_back();
            for (const auto& [rule, value] : dependencies_.assignments_[name]) {
                follow(rule);
                keep(value);
            }
        }
        markWhatComesForFree();
        return std::move(slice_);
    }

private:
    void keep(ExpressionNodeId expression) {
        forEachName(program_, expression, [&](NameId name) {
            if (!slice_.names[name]) newNames_.push_back(name);
            slice_.names[name] = true;
        });
    }

    void markWhatComesForFree() {
        for (TransitionId rule = 0; rule < program_.rules.size(); ++rule) {
            bool known = true;
            forEachName(program_, program_.rules[rule].guard,
                        [&](NameId name) { known &= slice_.names[name]; });
            slice_.guards[rule] = known;
        }
        const auto isKnown = [&](TransitionId rule) -> bool { return slice_.guards[rule]; };
        for (TransitionId rule = 0; rule < program_.rules.size(); ++rule) {
            slice_.rules[rule] = isKnown(rule) && std::ranges::all_of(dependencies_.hiders_[rule], isKnown);
        }
    }

    const Dependencies& dependencies_;
    const Program& program_;
    Slice slice_;
    std::vector<NameId> newNames_;
};

Dependencies::Dependencies(const Program& program, std::vector<bool> missable, Budget& budget)
    : program_(program), hiders_(program.rules.size()), assignments_(program.bindings.size()) {
    core_.names.resize(program.bindings.size());
    core_.guards.resize(program.rules.size());
    core_.rules.resize(program.rules.size());
    core_.missable = std::move(missable);
    for (TransitionId rule = 0; rule < program.rules.size(); ++rule) {
        forEachSetting(program, program.rules[rule], [&](const CompiledAssignment& setting) {
            assignments_[setting.target].emplace_back(rule, setting.value);
        });
    }
    findFaults();
    findHiders(budget);
    findCore();
}

Slice Dependencies::coreWith(TransitionId rule) const {
    Closure closure(*this, core_);
    closure.follow(rule);
    return std::move(closure).finish();
}

void Dependencies::findFaults() {
    const auto canFault = [&](ExpressionNodeId id) { return id != none && core_.canFault[id]; };
    const auto canBeZero = [](const ExpressionNode& node) {
        return node.op != Op::Number || node.number == 0;
    };
    for (const ExpressionNode& node : program_.nodes) {
        core_.canFault.push_back(canFault(node.left) || canFault(node.right) ||
                                 (node.op == Op::Name && core_.missable[node.number]) ||
                                 (divides(node.op) && canBeZero(program_.nodes[node.right])));
    }
}

// Only guarded stays are listed: the guards of all other rules are in every slice anyway.
void Dependencies::findHiders(Budget& budget) {
    std::vector<std::vector<Demand>> demands(program_.rules.size());
    for (TransitionId rule = 0; rule < program_.rules.size(); ++rule) {
        const ExpressionNodeId guard = program_.rules[rule].guard;
        if (guard != none && !core_.canFault[guard]) addDemands(program_, guard, demands[rule]);
    }
    const bool keyIsLeft = hasUnnamedKey(program_);
    const auto hides = [&](const Listener& first, const Listener& later) {
        // What `*` does, some other key or line can do as well.
        const bool hasStandIn = first.trigger.symbol != Event::any && later.trigger.symbol == Event::any &&
                                (later.trigger.kind == Event::Kind::Command ||
                                 (later.trigger.kind == Event::Kind::Key && keyIsLeft));
        return !hasStandIn && !contradict(demands[first.rule], demands[later.rule]);
    };
    const auto mayHide = [&](const Listener& listener) {
        const CompiledTransition& rule = program_.rules[listener.rule];
        return rule.verb == Verb::Stay && rule.guard != none;
    };
    for (std::uint32_t scope = 0; scope < program_.scopes.size(); ++scope) {
        const std::span<const Listener> own = program_.scopes[scope].listeners.of(program_.listeners);
        if (std::ranges::none_of(own, mayHide)) continue;
        std::multimap<Event, const Listener*> earlier;
        std::size_t position = 0;
        program_.forEachListener(scope, [&](const Listener& later) {
            const auto meet = [&](std::uint32_t lowestSymbol, std::uint32_t highestSymbol) {
                budget.tick();
                const auto end = earlier.upper_bound({later.trigger.kind, highestSymbol});
                for (auto first = earlier.lower_bound({later.trigger.kind, lowestSymbol}); first != end;
                     ++first) {
                    budget.tick();
                    if (hides(*first->second, later)) hiders_[later.rule].push_back(first->second->rule);
                }
            };
            if (later.trigger.symbol != Event::any) meet(later.trigger.symbol, later.trigger.symbol);
            meet(later.trigger.symbol == Event::any ? 0 : Event::any, Event::any);
            if (position++ < own.size() && mayHide(later)) earlier.emplace(later.trigger, &later);
        });
    }
}

void Dependencies::findCore() {
    Closure closure(*this, core_);
    for (TransitionId id = 0; id < program_.rules.size(); ++id) {
        const CompiledTransition& rule = program_.rules[id];
        bool matters = rule.verb != Verb::Stay || (rule.guard != none && core_.canFault[rule.guard]);
        forEachSetting(program_, rule, [&](const CompiledAssignment& setting) {
            matters |= core_.canFault[setting.value] || core_.missable[setting.target];
            closure.keepFaultsOf(setting.value);
        });
        if (matters) closure.follow(id);
    }
    // These events are used up whatever fires, which may be a point of no return that needs the right name.
    // `start` and a result can be one only if a script can do something else first.
    const bool hasScripts = std::ranges::any_of(program_.declarations, &Declaration::scripted);
    for (const auto& [trigger, rule] : program_.listeners) {
        if (trigger.kind == Event::Kind::Timer || (hasScripts && trigger.kind >= Event::Kind::Start)) {
            closure.follow(rule);
        }
    }
    core_ = std::move(closure).finish();
}

}  // namespace loopgraph::search
