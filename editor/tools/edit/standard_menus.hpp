#pragma once

#include "editor/tools/edit/edit.hpp"

// The menus that most games have, each added in one edit. A game without a title gets one. New loops have no
// position. Both throw EditError if there is nothing to add.

namespace loopgraph {

/// Continue and New Game on the title, checkpoints on the stages, and Retry on each game-over. Leaving an
/// ending erases the checkpoint. Called again, it does that for the endings and game-overs that have been
/// added. Returns the title.
Place addContinue(Game& game);

/// A menu of the player's settings, which the title and each pause menu lead to. Returns that menu.
Place addOptions(Game& game);

}  // namespace loopgraph
