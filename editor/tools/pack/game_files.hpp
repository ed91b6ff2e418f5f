#pragma once

#include <set>

#include "core/model/game.hpp"
#include "editor/tools/pack/item.hpp"

namespace loopgraph::pack {

/// What a game's code is able to read. Nothing else of its folder is packed, but for licences and credits.
enum class Reach : std::uint8_t { Nothing, ScriptsAndMedia, Anything };

bool hasScripts(const Game& game);
bool hasBodies(const Game& game);

/// Paths are from the game's folder.
struct GameFiles {
    std::set<std::string> packed;
    std::set<std::string> leftOut;     ///< A folder that is left out whole ends in `/`.
    std::set<std::string> strayLinks;  ///< They lead out of the folder.
};

/// Sorts all that is in a game's folder. `unwanted` are canonical paths that are passed over in silence.
GameFiles sortFiles(const fs::path& folder, Reach reach, const std::set<fs::path>& unwanted);

}  // namespace loopgraph::pack
