#pragma once

#include <vector>

#include "core/model/finding.hpp"
#include "core/model/game_index.hpp"

namespace loopgraph {

/// The part of findProblems() that is about what players see: colours, areas, settings and placeholders.
void addPresentationProblems(const Game& game, const VariableIndex& variables,
                             std::vector<GameFinding>& found);

}  // namespace loopgraph
