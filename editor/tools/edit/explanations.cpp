#include "editor/tools/edit/explanations.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {

std::string explainRule(const Game& game, const Transition& rule) {
    std::vector<std::string> lines;
    for (const Trigger& trigger : rule.on) {
        const bool hasWords = !trigger.text.empty() && trigger.text != "*";
        lines.push_back(concat(wordFor(trigger.kind), hasWords ? concat(" “", trigger.text, "”") : "", ": ",
                               meaningOf(trigger.kind)));
    }
    if (rule.on.empty()) lines.emplace_back("no trigger: fires as soon as its condition holds");
    if (rule.chance)
        lines.push_back(
            concat(numberText(*rule.chance), "%: otherwise the later transitions get their turn"));
    if (rule.reset) lines.emplace_back("reset: the game’s variables that are not saved start afresh");
    if (rule.erase) lines.emplace_back("erase: the checkpoint is removed");
    lines.push_back(concat(wordFor(rule.verb), ": ", meaningOf(rule.verb)));
    if (!rule.guard && !rule.chance && rule.set.empty())
        lines.emplace_back("It may go on like this:  [lives > 1] [30%] / lives -= 1");
    for (const Variable& missing : missingVariables(VariableIndex(game), rule)) {
        lines.push_back(concat("Ctrl+Enter creates the variable ", cited(missing.name), ", as ",
                               describe(typeOf(missing.initial))));
    }
    return join(lines, "\n");
}

std::string describeLostTransitions(const Game& before, const Game& after, const Selection& moved) {
    const GroupTree oldTree(before);
    const GroupTree newTree(after);
    Selection lost;
    for (const Place& owner : outermost(before, moved)) {
        const std::vector<Place> kept = transitionsAt(after, newTree, owner);
        for (const Place& place : transitionsAt(before, oldTree, owner)) {
            if (std::ranges::count(kept, place) == 0) lost.insert(place);
        }
    }
    std::vector<std::string> rules;
    for (const Place& place : lost) {
        const Transition& rule = transitionAt(before, place);
        rules.push_back(concat(describeRule(rule), " (", describeEffect(before, rule), ") of ",
                               nameInMessage(ownerAt(before, place))));
    }
    if (rules.size() > 3) rules = {rules[0], rules[1], concat(rules.size() - 2, " more")};
    return rules.empty() ? "" : concat("Leaving the group took away ", join(rules, ", "), ".");
}

}  // namespace loopgraph
