#pragma once

#include "core/model/game.hpp"

namespace loopgraph {

/// A small game whose picture explains that of `game`: a sample of each kind of box, arrow and label in it.
Game legendFor(const Game& game);

}  // namespace loopgraph
