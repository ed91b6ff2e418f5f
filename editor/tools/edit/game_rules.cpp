#include "editor/tools/edit/game_rules.hpp"

#include <algorithm>

#include "core/model/text.hpp"

namespace loopgraph {

void setClaim(GameRule& rule, RuleKind kind, std::string_view expression) {
    std::string source = expressionFrom(expression);
    if (source.empty()) throw EditError("A rule needs a condition, such as `at(ending) and not key`.");
    rule.never = rule.possible = rule.staysPossible = std::nullopt;
    (kind == RuleKind::Never      ? rule.never
     : kind == RuleKind::Possible ? rule.possible
                                  : rule.staysPossible) = std::move(source);
}

Place addRule(Game& game, RuleKind kind, std::string_view expression, std::string label) {
    GameRule rule{.id = "", .label = std::move(label)};
    setClaim(rule, kind, expression);
    std::set<std::string> ids;
    for (std::size_t i = 0; i < game.rules.size(); ++i) {
        if (game.rules[i].kind() == kind && game.rules[i].expression() == rule.expression())
            return Place::rule(i);
        ids.insert(game.rules[i].id);
    }
    for (std::size_t number = game.rules.size() + 1; rule.id.empty() || ids.contains(rule.id); ++number)
        rule.id = concat("rule_", number);
    game.rules.push_back(std::move(rule));
    return Place::rule(game.rules.size() - 1);
}

Place requireReachable(Game& game, const Place& owner) {
    const Owner& wanted = ownerAt(game, owner);
    return addRule(game, RuleKind::StaysPossible, concat("at(", wanted.id, ")"),
                   onOneLine(wanted.shownName()) + " stays reachable");
}

}  // namespace loopgraph
