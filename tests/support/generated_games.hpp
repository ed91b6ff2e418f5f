#pragma once

#include "core/model/game.hpp"

// Games to draw. None has positions.

namespace loopgraph::test {

/// A sound game: a chain of stages in one group. Each has an arrow to one hub, and every tenth one to a stage
/// far away.
Game chainWithHub(std::size_t loops);

/// A small draft of any shape: nested and empty groups, parallel arrows, arrows from a loop to itself,
/// long labels, tags and missing targets.
Game tangledGame(unsigned seed);

}  // namespace loopgraph::test
