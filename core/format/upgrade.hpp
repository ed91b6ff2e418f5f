#pragma once

#include <string>
#include <vector>

#include "core/model/game.hpp"

// A game of version 1 keeps that version until it uses something of version 2.

namespace loopgraph {

/// Whether it has version 1, and uses a field, a verb or a key of version 2. Or whether it has version 2,
/// and a part that came from version 1, as by pasting, has an unknown field that must be renamed.
bool needsUpgrade(const Game& game);

/// Likewise for the result of an edit, which may also have added a placeholder that version 1 shows as
/// written. It is quick, as it skips the loops that the two share.
bool needsUpgrade(const Game& before, const Game& after);

/// Makes it version 2. An unknown field with a name that version 2 uses is renamed to `x-NAME`, so that it
/// still does nothing. Gives a line for each of those: "loop cave: `image` is now `x-image`."
std::vector<std::string> upgrade(Game& game);

}  // namespace loopgraph
