#pragma once

#include "editor/tools/edit/edit.hpp"

// What is copied is a small game of its own, so that it travels between windows as a game file's text.

namespace loopgraph {

/// The selected loops, notes and groups with their contents, and the game's actions and variables that they
/// use. `alsoUsed` are the names that their scripts mention.
Game copy(const Game& game, const Selection& selection, const std::set<std::string>& alsoUsed = {});

/// How many arrows lead into the selection from outside. Cutting it loses them.
std::size_t countArrowsInto(const Game& game, const Selection& selection);

/// Adds a clip, moved by that much, and gives the new places. Copies that pointed at each other still do;
/// other arrows keep their targets. Actions and variables come along where the game lacks their names.
Selection paste(Game& game, const Game& clip, Point by);

}  // namespace loopgraph
