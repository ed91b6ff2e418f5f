#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "editor/tools/edit/edit.hpp"

// The names that a game defines (variables, actions, signals, results), and where they are used.

namespace loopgraph {

/// A scope is the game or a loop.
const std::vector<Variable>& variablesOf(const Game& game, const Place& scope);

template <class Change>
void updateVariables(Game& game, const Place& scope, Change&& change) {
    if (scope.isLoop()) {
        game.loops.update(scope.index, [&](Loop& loop) { change(loop.variables); });
    } else {
        change(game.variables);
    }
}

/// Appends a number with a name that is free.
void addVariable(Game& game, const Place& scope);
/// Adds an action with a name that is free, and returns that name.
std::string addAction(Game& game);

/// Renames as renameVariable() does, but a variable that nothing uses yet may take a name that other scopes
/// declare too, and gets the type that the name has there, or that its uses call for.
void nameVariable(Game& game, const Place& scope, std::size_t position, const std::string& name);

/// 0, false or an empty text.
Value defaultValue(ValueType type);

/// Gives the variable the default value of that type, and drops its range.
void setType(Variable& variable, ValueType type);

/// The transitions, loops, groups and rules that name the variable, and the game if its `status` does.
std::vector<Place> usesOfVariable(const Game& game, std::string_view name);
std::vector<Place> usesOfAction(const Game& game, std::string_view name);

using Texts = std::set<std::string, std::less<>>;

/// The texts of all the game's triggers of that kind.
Texts triggerTexts(const Game& game, TriggerKind kind);

/// Every `result` and `then`.
Texts resultsGiven(const Game& game);

/// What the loops that get this transition's `result` or `then` listen for. It holds `*` if one of them takes
/// any result, or has code, which may. While nothing leads to the transition's loop, every loop counts.
Texts resultsHeard(const Game& game, const Place& transition);

}  // namespace loopgraph
