#pragma once

#include <vector>

#include "core/model/game_index.hpp"
#include "editor/tools/edit/edit.hpp"

namespace loopgraph {

/// The variables that the transition uses but nothing declares, each with the type that its uses call for.
std::vector<Variable> missingVariables(const VariableIndex& declared, const Transition& transition);
/// Likewise for a transition, or for a loop's dialogue.
std::vector<Variable> missingVariablesAt(const VariableIndex& declared, const Game& game, const Place& place);

bool usesMissingVariables(const Game& game, const Selection& selection);

/// Declares those of the selected transitions in the game. What `with` sets goes in the loop that it starts.
void declareMissingVariables(Game& game, const Selection& selection);

}  // namespace loopgraph
