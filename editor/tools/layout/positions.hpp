#pragma once

#include "core/model/place.hpp"

namespace loopgraph::layout {

/// Puts a loop, group or note there, or as near as a game file can hold.
void setPosition(Game& game, const Place& place, Point position);

/// Moves it by so much, if it has a position.
void movePosition(Game& game, const Place& place, Point by);

}  // namespace loopgraph::layout
