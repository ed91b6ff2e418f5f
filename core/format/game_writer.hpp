#pragma once

#include <string>

#include "core/model/game.hpp"

namespace loopgraph {

/// The canonical text of a game: equal games give equal bytes, and a small edit changes few lines.
/// A game that needsUpgrade() is written as upgraded.
std::string writeGame(const Game& game);

/// As it stands in a game file.
std::string writeTransition(const Transition& transition);

}  // namespace loopgraph
