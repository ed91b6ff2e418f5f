#pragma once

#include "core/assets/game_assets.hpp"

namespace loopgraph {

struct AssetTransfer {
    std::map<std::string, std::string> newFiles;  ///< Their bytes, by their paths in the target folder.
    /// The target has other files of these names, and the scripts put the names together as they run.
    std::vector<std::string> clashes;
};

/// Works out how the files that pasted loops use come into another game's folder. A file whose name is taken
/// there by other contents gets a new one, which the clip and the copied scripts then use. Writes nothing.
/// Throws std::runtime_error if a file cannot be read.
AssetTransfer planAssetTransfer(Game& clip, const GameAssets& assets, const Files& source,
                                const Files& target);

}  // namespace loopgraph
