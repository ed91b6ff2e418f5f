#include "core/model/describe.hpp"

#include <algorithm>

#include "core/model/keys.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

std::string inQuotes(std::string_view text) {
    return concat("“", text, "”");
}

/// As cited() shows it, without the quotes.
std::string shortened(std::string_view text) {
    const std::string citation = cited(text);
    return citation.substr(1, citation.size() - 2);
}

std::string describeTriggers(const Transition& transition) {
    std::vector<std::string> triggers;
    for (const Trigger& trigger : transition.on) triggers.push_back(describe(trigger));
    return join(triggers, ", ");
}

}  // namespace

std::string describe(const Trigger& trigger) {
    const std::string& text = trigger.text;
    switch (trigger.kind) {
        case TriggerKind::Key:
            if (const auto key = keyNamed(text)) return std::string(nameOf(*key));
            return text == "*" ? "any key" : text;
        case TriggerKind::Command: return text == "*" ? "any line" : inQuotes(text);
        case TriggerKind::Start: return "on start";
        case TriggerKind::Resume: return text == "*" ? "on resume" : concat("on resume ", inQuotes(text));
        case TriggerKind::After: return concat("after ", numberText(trigger.seconds), " s");
        case TriggerKind::Action:
        case TriggerKind::Choice:
        case TriggerKind::Signal: break;
    }
    return text;
}

std::string describeChance(const Transition& transition) {
    return transition.chance ? concat("[", numberText(*transition.chance), "%]") : "";
}

std::vector<std::string> effectsOf(const Transition& transition) {
    std::vector<std::string> effects = transition.set;
    if (transition.reset) effects.insert(effects.begin(), "reset");
    if (transition.erase) effects.emplace_back("erase");
    return effects;
}

std::string describeRule(const Transition& transition) {
    std::vector<std::string> parts;
    if (!transition.on.empty()) parts.push_back(describeTriggers(transition));
    if (transition.guard) parts.push_back(concat("[", *transition.guard, "]"));
    if (parts.empty()) parts.emplace_back("at once");
    if (transition.chance) parts.push_back(describeChance(transition));
    if (const auto effects = effectsOf(transition); !effects.empty())
        parts.push_back(concat("/ ", join(effects, "; ")));
    return join(parts, " ");
}

std::string signalLeadingTo(std::string_view targetName) {
    return concat("to ", onOneLine(targetName));
}

bool onlyNamesItsTarget(const Transition& transition, const Owner& target) {
    return transition.label.empty() && describeRule(transition) == signalLeadingTo(target.shownName());
}

std::string describeEffect(const Transition& transition) {
    std::string effect(wordFor(transition.verb));
    if (!transition.to.empty()) effect += concat(" ", transition.to);
    if (!transition.result.empty()) effect += concat(" ", inQuotes(transition.result));
    return effect;
}

std::string describeEffect(const Game& game, const Transition& transition) {
    Transition named{.verb = transition.verb, .to = transition.to, .result = transition.result};
    const auto target = std::ranges::find(game.loops, transition.to, &Loop::id);
    if (!named.to.empty() && target != game.loops.end()) named.to = onOneLine(target->shownName());
    return describeEffect(named);
}

std::string nameInMessage(const Owner& owner) {
    return owner.label.empty() ? owner.id : inQuotes(onOneLine(owner.label));
}

std::string describe(const Game& game, const Place& place) {
    if (place.isNote()) return concat("note ", place.index + 1);
    if (place.isRule()) {
        const std::string& ruleId = game.rules[place.index].id;
        return ruleId.empty() ? concat("rule ", place.index + 1) : concat("rule ", shortened(ruleId));
    }
    if (!place.hasOwner()) return "the game";
    const std::string& id = ownerAt(game, place).id;
    std::string words = concat(place.kind == PlaceKind::Loop ? "loop " : "group ",
                               id.size() <= longestId && isIdentifier(id) ? id : cited(id));
    if (!place.transition) return words;
    const Transition& transition = transitionAt(game, place);
    words += concat(", transition ", *place.transition + 1);
    return transition.on.empty() ? words
                                 : concat(words, " (", shortened(describe(transition.on.front())), ")");
}

std::string describe(const Game& game, const GameFinding& finding) {
    return concat(isError(finding.code) ? "error: " : "warning: ", describe(game, finding.place), ": ",
                  finding.message, " [", wordFor(finding.code), "]");
}

}  // namespace loopgraph
