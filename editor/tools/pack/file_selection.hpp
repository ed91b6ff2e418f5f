#pragma once

#include "core/assets/game_assets.hpp"
#include "editor/tools/pack/pack.hpp"

// Which files of a game's folder go into its pack.

namespace loopgraph::pack {

/// All files but hidden ones, builds, earlier packs, game files and the game's program.
std::set<std::string> listPackableFiles(const PackOptions& options);

/// The files that `include` or the game's C++ names, with reasons. A glob without a match throws.
std::map<std::string, std::string> filesAskedFor(const std::set<std::string>& listing,
                                                 const PackOptions& options);

std::vector<PlannedFile> selectFiles(const Game& game, const GameAssets& assets,
                                     const std::set<std::string>& listing, const PackOptions& options);

}  // namespace loopgraph::pack
