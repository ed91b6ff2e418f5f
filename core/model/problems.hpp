#pragma once

#include <vector>

#include "core/model/files.hpp"
#include "core/model/finding.hpp"

namespace loopgraph {

/// Every fault that shows in the file itself, without playing it. A game with an error among them is a draft.
std::vector<GameFinding> findProblems(const Game& game, const Files& files);

}  // namespace loopgraph
