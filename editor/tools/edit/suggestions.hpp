#pragma once

#include <string_view>

#include "editor/tools/edit/edit.hpp"

// The defaults of what a designer has just drawn.

namespace loopgraph {

/// A transition to that loop, with a trigger that the owner does not use yet: usually the loop's name.
Transition suggestTransition(const Game& game, const Place& owner, std::size_t target);
/// Likewise for a verb, with no target.
Transition suggestTransition(const Game& game, const Place& owner, Verb verb);

/// Whether the transition's words are still those that suggestTransition() gives.
bool hasPlaceholderWords(const Game& game, const Place& transition);

/// `unwind` to go back down the stack, `push` for an overlay, and otherwise `replace`.
Verb suggestVerb(const Game& game, const Place& owner, std::size_t target);

/// True of `New game` and `Yes`, but not of `died` or `GAME_OVER`, which look like a program's names.
bool readsAsMenuEntry(std::string_view words);

/// Whether those words would be a choice, a signal or a command in that loop or group.
TriggerKind suggestKind(const Game& game, const Place& owner, std::string_view words);

/// The kind that an id implies, as `game_over` does. Most imply a stage.
LoopKind kindNamed(std::string_view id);

/// Gives a loop that has just been added and named the kind of its name. A stage gets a checkpoint if all the
/// other stages take one.
void applyNewLoopDefaults(Game& game, std::size_t loop);

}  // namespace loopgraph
