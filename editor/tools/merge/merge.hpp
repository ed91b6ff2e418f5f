#pragma once

#include <string>
#include <vector>

#include "core/model/game.hpp"

namespace loopgraph {

struct MergeResult {
    Game game;
    std::vector<std::string> conflicts;  ///< Each is a sentence that begins with its place: `loop cave: …`.
};

/// Combines the changes that two sides made to `base`. Where they conflict, the game has our side's value.
/// Throws FileError if the result would pass a limit of the file format.
MergeResult mergeGames(const Game& base, const Game& ours, const Game& theirs);

}  // namespace loopgraph
