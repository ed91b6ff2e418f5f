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

/// Collapses a group, and moves what lies around it into the room that this frees.
Game withGapClosed(Game game, std::size_t group);

/// Expands a group, and moves what is in the way aside.
Game withGroupExpanded(Game game, std::size_t group);

/// If boxes have grown since `before` and now crowd each other, moves all apart. Rows and columns stay.
Game withRoomMade(const Game& before, Game game);

/// The loops that so many long arrows lead to that the picture would be clearer with stubs in their place.
std::vector<std::size_t> loopsWorthStubs(const Game& game);

/// The centre closest to `wanted` at which a new loop would be clear of all else.
Point freeSpotNear(const Game& game, Point wanted);

}  // namespace loopgraph
