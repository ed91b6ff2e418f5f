#pragma once

#include "core/assets/game_assets.hpp"
#include "editor/tools/pack/pack.hpp"

// Looks for what would stop a game in a player's hands, and adds it to the plan's errors and warnings.
// Nothing that is only guessed gives an error.

namespace loopgraph::pack {

/// The findings of `check`.
void validateGraph(const Game& game, const PackOptions& options, PackPlan& plan);

/// Files that are named but missing, and scripts, images, sounds, fonts, maps and JSON that do not load.
void validateFiles(const GameAssets& assets, const PackOptions& options, PackPlan& plan);

/// Plays the game's first steps and its play files. Gives the files that they have loaded.
std::set<std::string> runTests(const Game& game, const PackOptions& options, PackPlan& plan);

}  // namespace loopgraph::pack
