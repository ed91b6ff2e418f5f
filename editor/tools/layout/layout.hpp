#pragma once

#include <set>

#include "core/model/place.hpp"
#include "editor/tools/geometry/geometry.hpp"

// Automatic layout. Each function takes any draft, and gives centres that lie on the grid.

namespace loopgraph {

/// Arranges everything afresh, and straightens every bent arrow.
Game layOut(Game game);

/// Arranges these loops, groups and notes about where they are now. Nothing else moves.
Game layOut(Game game, const std::set<Place>& chosen);

/// Gives a position to each loop and empty group that lacks one. Nothing else moves.
Game placeUnplaced(Game game);

/// The centre closest to `wanted` at which a new loop would be clear of all else.
Point freeSpotNear(const Game& game, Point wanted);

}  // namespace loopgraph
