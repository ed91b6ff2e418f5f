#pragma once

#include <optional>

#include "core/session/session.hpp"

// Restarting a loop under a changed game, with what it was entered with.

namespace loopgraph {

/// A stack of the old game, as JSON, for the changed one. It follows a loop that was renamed, and a variable
/// that held its `initial` takes the new one.
std::string stackAfterEdit(const std::string& stack, const Program& before, const Program& after);

/// Whether two entries would restart alike under the second one's game.
bool restartAlike(const LoopEntry& old, const LoopEntry& now);

/// A play without steps that begins in that loop. Nothing if the game cannot have that stack any more.
std::optional<Play> playFromEntry(const LoopEntry& entry, const Play& earlier, const Program& program);

}  // namespace loopgraph
