#pragma once

#include <set>

#include "core/model/game.hpp"
#include "editor/tools/pack/pack.hpp"

// What would stop a game in a player's hands. Each of these adds to the report's errors and warnings.

namespace loopgraph::pack {

/// The errors that `check` finds.
void vetGraph(const Game& game, const Order& order, Report& report);

/// Compiles the scripts, and looks for the files that they and `params` name. Adds those to `files`.
void vetScripts(const Game& game, const Order& order, std::set<std::string>& files, Report& report);

/// Plays the game's first seconds and its play files, which shows the names that scripts put together.
/// Adds what they read to `files`.
void vetPlays(const Game& game, const Order& order, std::set<std::string>& files, Report& report);

}  // namespace loopgraph::pack
