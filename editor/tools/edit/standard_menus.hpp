#pragma once

#include "editor/tools/edit/edit.hpp"

// What most games have, each added in one edit. A game without a title gets one. New loops have no position.
// Both throw EditError if the game has it already.

namespace loopgraph {

/// Continue and New Game on the title, checkpoints on the stages, and Retry on each game-over.
/// Returns the title.
Place addContinue(Game& game);

/// A menu of the player's settings, which the title and each pause menu lead to. Returns that menu.
Place addOptions(Game& game);

}  // namespace loopgraph
