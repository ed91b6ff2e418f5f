// The findings `broken-rule` and `clamped-rule`.

#include "core/check/winnability.hpp"
#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

std::string ruleName(const GameRule& rule) {
    return rule.label.empty() ? cited(rule.id) : concat("“", rule.label, "”");
}

/// A variable whose own `min` or `max` keeps one of the expression's alternatives false; else `none`.
NameId findClampedName(const Program& program, ExpressionNodeId id) {
    const ExpressionNode& node = program.nodes[id];
    if (node.op == Op::Or)
        return std::min(findClampedName(program, node.left), findClampedName(program, node.right));
    constexpr ValueRange anyNumber{limits::lowestNumber, limits::highestNumber};
    std::vector<ValueRange> declared(program.bindings.size(), {anyNumber.highest, anyNumber.lowest});
    std::vector<ValueRange> unclamped(program.bindings.size());
    for (const Declaration& variable : program.declarations) {
        unclamped[variable.name] = variable.type == ValueType::Boolean ? ValueRange{0, 1} : anyNumber;
        const ValueRange own = variable.type == ValueType::Number ? ValueRange{variable.min, variable.max}
                                                                  : unclamped[variable.name];
        ValueRange& range = declared[variable.name];
        range = {std::min(range.lowest, own.lowest), std::max(range.highest, own.highest)};
    }
    if (rangeOf(program, id, declared).highest != 0) return none;
    // The limits are lifted one by one, until it might be true.
    NameId clampedName = none;
    forEachName(program, id, [&](NameId name) {
        declared[name] = unclamped[name];
        if (clampedName == none && rangeOf(program, id, declared).highest != 0) clampedName = name;
    });
    return clampedName;
}

class RuleJudge {
public:
    RuleJudge(Diagnosis& diagnosis, std::size_t index)
        : diagnosis_(diagnosis),
          program_(diagnosis.program),
          place_(Place::rule(index)),
          compiled_(program_.gameRules[index]),
          broken_(concat("The rule ", ruleName(program_.game.rules[index]), " is broken: ")),
          source_(cited(program_.game.rules[index].expression())) {
        for (const auto& [node, states] : diagnosis.exploration.states())
            addStates(whereTrue_, node, diagnosis.graph.whereQueryHolds(node, states, compiled_.expression));
    }

    RuleStatus judge() {
        const RuleStatus unlessOpen =
            diagnosis_.exploration.isClosed() ? RuleStatus::Holds : RuleStatus::Unknown;
        if (compiled_.kind == RuleKind::Never) return isEverTrue() ? RuleStatus::Broken : unlessOpen;
        if (diagnosis_.exploration.reaches(goalOf(whereTrue_))) {
            if (compiled_.kind == RuleKind::Possible) return RuleStatus::Holds;
            return canBeLost() ? RuleStatus::Broken : unlessOpen;
        }
        if (!diagnosis_.exploration.isClosed()) return RuleStatus::Unknown;
        addMessage(Code::BrokenRule, concat(broken_, "no play makes ", source_, " true."));
        return RuleStatus::Broken;
    }

private:
    void addMessage(Code code, const std::string& message) {
        diagnosis_.add({code, place_, [message](const Playthrough*) { return Explanation{message}; }});
    }

    bool isEverTrue() {
        const std::string message = concat(broken_, "a play makes ", source_, " true");
        const bool isBroken = diagnosis_.addIfReached(
            Code::BrokenRule, place_, goalOf(whereTrue_), [message](const Playthrough* play) {
                const std::vector<TransitionId> fired =
                    play ? play->firedRules() : std::vector<TransitionId>();
                return Explanation{concat(message, distanceOf(play), "."),
                                   fired.empty() ? none : fired.back()};
            });
        const NameId name = isBroken || !diagnosis_.exploration.isClosed()
                                ? none
                                : findClampedName(program_, compiled_.expression);
        if (name != none) {
            addMessage(Code::ClampedRule,
                       concat(source_, " is never true only because ", variableName(program_, name),
                              " is clamped to its `min` and `max`, which hides the bug that the rule looks "
                              "for. Widen them, and the rule will show it."));
        }
        return isBroken;
    }

    bool canBeLost() {
        const auto winnability = std::make_shared<const Winnability>(diagnosis_, whereTrue_);
        Goal goal;
        for (const auto& [place, parts] : winnability->pointsOfNoReturn(diagnosis_.graph))
            goal.insert(goal.end(), parts.begin(), parts.end());
        return diagnosis_.addIfReached(
            Code::BrokenRule, place_, std::move(goal),
            [&graph = diagnosis_.graph, winnability, broken = broken_,
             source = source_](const Playthrough* play) {
                if (!play) return Explanation{concat(broken, "a play can make ", source, " impossible.")};
                FatalMove move(graph, *winnability, *play);
                move.action[0] = static_cast<char>(move.action[0] - 'A' + 'a');
                return Explanation{concat(broken, move.action, " makes ", source, " impossible",
                                          distanceOf(play), ". ", move.cure),
                                   move.rule, "", move.neededGuard};
            });
    }

    Diagnosis& diagnosis_;
    const Program& program_;
    Place place_;
    CompiledGameRule compiled_;
    std::string broken_;
    std::string source_;
    StateSet whereTrue_;
};

}  // namespace

void judgeRules(Diagnosis& diagnosis) {
    for (std::size_t i = 0; i < diagnosis.rules.size(); ++i)
        diagnosis.rules[i] = RuleJudge(diagnosis, i).judge();
}

}  // namespace loopgraph::search
