#include "editor/tools/edit/declarations.hpp"

#include <algorithm>

#include "core/model/text.hpp"
#include "editor/tools/edit/dialogue.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/edit/variable_texts.hpp"

namespace loopgraph {
namespace {

template <class Names>
std::string freeName(std::string_view stem, const Names& taken) {
    std::string name(stem);
    const auto isSame = [&](std::string_view other) { return equalIgnoringAsciiCase(other, name); };
    for (int number = 2; std::ranges::any_of(taken, isSame); ++number) name = concat(stem, "_", number);
    return name;
}

void collect(const Transition& transition, TriggerKind kind, Texts& texts) {
    for (const Trigger& trigger : transition.on) {
        if (trigger.kind == kind) texts.insert(trigger.text);
    }
}

}  // namespace

const std::vector<Variable>& variablesOf(const Game& game, const Place& scope) {
    return scope.isLoop() ? game.loops[scope.index].variables : game.variables;
}

void addVariable(Game& game, const Place& scope) {
    const Variable variable{freeName("variable", VariableIndex(game).names().texts()), std::int64_t{0}};
    updateVariables(game, scope, [&](std::vector<Variable>& variables) { variables.push_back(variable); });
}

std::string addAction(Game& game) {
    std::vector<std::string_view> taken;
    for (const Action& action : game.actions) taken.push_back(action.name);
    std::string name = freeName("action", taken);
    game.actions.insert(std::ranges::lower_bound(game.actions, name, {}, &Action::name), {name});
    return name;
}

void nameVariable(Game& game, const Place& scope, std::size_t position, const std::string& name) {
    const std::vector<Variable>& siblings = variablesOf(game, scope);
    const std::string old = siblings[position].name;
    const VariableIndex declared(game);
    if (!usesOfVariable(game, old).empty() || std::ranges::count(siblings, name, &Variable::name) > 0)
        return renameVariable(game, old, name);

    std::optional<ValueType> type = declared.typeOf(name);
    if (!type) renameVariable(game, old, name);
    for (const Place& use : usesOfVariable(game, name)) {
        if (type || !takesLines(use)) continue;
        for (const Variable& missing : missingVariablesAt(declared, game, use)) {
            if (missing.name == name) type = typeOf(missing.initial);
        }
    }
    updateVariables(game, scope, [&](std::vector<Variable>& variables) {
        variables[position].name = name;
        if (type) setType(variables[position], *type);
    });
}

Value defaultValue(ValueType type) {
    if (type == ValueType::Number) return std::int64_t{0};
    return type == ValueType::Boolean ? Value(false) : Value(std::string());
}

void setType(Variable& variable, ValueType type) {
    if (typeOf(variable.initial) == type) return;
    variable.min = variable.max = std::nullopt;
    variable.initial = defaultValue(type);
}

std::vector<Place> usesOfVariable(const Game& game, std::string_view name) {
    std::vector<Place> uses;
    forEachVariableTextIn(game, [&](const Place& place, const std::string& text, TextSyntax syntax) {
        // The plain search comes first, as it is far cheaper than taking the text apart.
        if (text.find(name) == std::string::npos || (!uses.empty() && uses.back() == place)) return;
        if (std::ranges::count(variablesIn(text, syntax), name) > 0) uses.push_back(place);
    });
    return uses;
}

std::vector<Place> usesOfAction(const Game& game, std::string_view name) {
    const auto isUse = [&](const Trigger& trigger) {
        return trigger.kind == TriggerKind::Action && trigger.text == name;
    };
    std::vector<Place> uses;
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        if (std::ranges::any_of(transition.on, isUse)) uses.push_back(place);
    });
    return uses;
}

Texts triggerTexts(const Game& game, TriggerKind kind) {
    Texts texts;
    forEachTransition(game,
                      [&](const Place&, const Transition& transition) { collect(transition, kind, texts); });
    return texts;
}

Texts resultsGiven(const Game& game) {
    Texts results;
    forEachTransition(game, [&](const Place&, const Transition& transition) {
        if (!transition.result.empty()) results.insert(transition.result);
        if (!transition.then.empty()) results.insert(transition.then);
    });
    return results;
}

Texts resultsHeard(const Game& game, const Place& transition) {
    const Selection resuming = takesThen(transitionAt(game, transition).verb)
                                   ? withContents(game, {transition.owner()})
                                   : returnTargets(game, transition);
    if (resuming.empty()) return triggerTexts(game, TriggerKind::Resume);
    const GroupTree groups(game);
    Texts heard;
    for (const Place& listener : resuming) {
        if (listener.isLoop() && runsCode(game, listener)) heard.emplace("*");
        for (const Place& place : transitionsAt(game, groups, listener)) {
            collect(transitionAt(game, place), TriggerKind::Resume, heard);
        }
    }
    return heard;
}

}  // namespace loopgraph
