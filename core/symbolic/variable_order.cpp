#include "core/symbolic/variable_order.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

namespace loopgraph::search {
namespace {

bool isWide(const VariableUsage& usage, NameId name) {
    constexpr std::int64_t mostNarrowValues = 4;
    return usage.isTracked[name] &&
           usage.ranges[name].highest - usage.ranges[name].lowest >= mostNarrowValues;
}

/// Each name's cluster, as one of its members.
std::vector<NameId> findClusters(const Program& program, const VariableUsage& usage) {
    std::vector<NameId> leaders(program.bindings.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](NameId name) {
        while (leaders[name] != name) name = leaders[name] = leaders[leaders[name]];
        return name;
    };
    const auto join = [&](NameId first, ExpressionNodeId id) {
        forEachName(program, id, [&](NameId name) {
            if (!isWide(usage, name)) return;
            if (first == none) first = name;
            leaders[leaderOf(name)] = leaderOf(first);
        });
    };
    for (ExpressionNodeId id = 0; id < program.nodes.size(); ++id) {
        if (program.nodes[id].op >= Op::Less && program.nodes[id].op <= Op::NotEqual) join(none, id);
    }
    for (const auto& [target, value] : program.assignments) {
        if (usage.isTracked[target]) join(isWide(usage, target) ? target : none, value);
    }
    for (NameId name = 0; name < leaders.size(); ++name) leaders[name] = leaderOf(name);
    return leaders;
}

/// By name: conditions single out some of its values, as `row == 3` does, rather than ask for enough of it.
std::vector<bool> findSelectors(const Program& program) {
    std::vector<bool> isBoundedBelow(program.bindings.size());
    std::vector<bool> isBoundedAbove(program.bindings.size());
    for (const ExpressionNode& node : program.nodes) {
        if (node.op < Op::Less || node.op > Op::NotEqual) continue;
        for (const ExpressionNodeId side : {node.left, node.right}) {
            const bool isLesser = (node.op <= Op::LessOrEqual) == (side == node.left);
            forEachName(program, side, [&](NameId name) {
                if (node.op >= Op::Equal || isLesser) isBoundedAbove[name] = true;
                if (node.op >= Op::Equal || !isLesser) isBoundedBelow[name] = true;
            });
        }
    }
    for (NameId name = 0; name < isBoundedBelow.size(); ++name)
        isBoundedBelow[name] = isBoundedBelow[name] && isBoundedAbove[name];
    return isBoundedBelow;
}

/// The names in the order in which a player can first change them: a transition waits until the variables
/// that have been changed so far allow its `if`.
std::vector<NameId> namesAsMet(const Program& program, const VariableUsage& usage) {
    std::vector<ValueRange> ranges(program.bindings.size());
    for (const Declaration& variable : program.declarations)
        ranges[variable.name] =
            variable.scripted ? usage.ranges[variable.name] : ValueRange{variable.initial, variable.initial};
    std::deque<TransitionId> open;
    std::vector<bool> isEntered(program.scopes.size());
    const auto enter = [&](std::uint32_t scope) {
        for (; scope != none && !isEntered[scope]; scope = program.scopes[scope].outer) {
            isEntered[scope] = true;
            const IndexRange rules = program.scopes[scope].rules;
            for (TransitionId id = rules.begin; id < rules.end; ++id) open.push_back(id);
        }
    };
    std::vector<NameId> names;
    std::vector<std::vector<TransitionId>> waitingFor(program.bindings.size());
    std::vector<bool> isTaken(program.rules.size());
    for (enter(program.start); !open.empty(); open.pop_front()) {
        const TransitionId id = open.front();
        const CompiledTransition& rule = program.rules[id];
        if (isTaken[id]) continue;
        if (rule.guard != none && rangeOf(program, rule.guard, ranges).highest == 0) {
            forEachName(program, rule.guard, [&](NameId name) {
                if (ranges[name] != usage.ranges[name]) waitingFor[name].push_back(id);
            });
            continue;
        }
        isTaken[id] = true;
        forEachAssignment(program, rule, [&](const CompiledAssignment& assignment) {
            // A new game that sets everything back is not where the player meets it.
            const ValueRange value = rangeOf(program, assignment.value, usage.ranges);
            if (value.lowest == value.highest && value == ranges[assignment.target]) return;
            names.push_back(assignment.target);
            ranges[assignment.target] = usage.ranges[assignment.target];
            for (const TransitionId waiting : std::exchange(waitingFor[assignment.target], {}))
                open.push_back(waiting);
        });
        enter(rule.to);
    }
    for (NameId name = 0; name < program.bindings.size(); ++name) names.push_back(name);
    return names;
}

}  // namespace

std::vector<NameCluster> orderVariables(const Program& program, const VariableUsage& usage) {
    const std::vector<NameId> leaders = findClusters(program, usage);
    std::vector<NameCluster> members(leaders.size());
    for (NameId name = 0; name < leaders.size(); ++name) {
        if (usage.isTracked[name]) members[leaders[name]].push_back(name);
    }
    std::vector<NameCluster> clusters;
    for (const NameId name : namesAsMet(program, usage)) {
        NameCluster& cluster = members[leaders[name]];
        if (!cluster.empty()) clusters.push_back(std::exchange(cluster, {}));
    }
    // With the latest on top, taking one more item leaves most of a diagram as it is. A number that selects
    // which flags matter goes above them all, and an amount, which tends to depend on them, beneath.
    std::ranges::reverse(clusters);
    const std::vector<bool> isSelector = findSelectors(program);
    std::ranges::stable_sort(clusters, {}, [&](const NameCluster& cluster) {
        if (!isWide(usage, cluster.front())) return 1;
        return std::ranges::any_of(cluster, [&](NameId name) -> bool { return isSelector[name]; }) ? 0 : 2;
    });
    return clusters;
}

}  // namespace loopgraph::search
