#pragma once

#include "core/model/game.hpp"

namespace loopgraph::pack {

/// The game as players get it: without canvas notes, `x-` fields and other fields that nothing reads.
Game publishedGame(Game game);

}  // namespace loopgraph::pack
