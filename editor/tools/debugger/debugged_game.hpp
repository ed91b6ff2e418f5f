#pragma once

#include "core/session/session.hpp"

namespace loopgraph {

/// A game, with the C++ bodies that are linked into this editor.
struct DebuggedGame : LoadedGame {
    Bodies bodies{};
};

/// A session at step 0 of a play, which passes over whatever no longer fits the game.
std::shared_ptr<Session> startReplay(const DebuggedGame& game, const Play& play,
                                     std::vector<RunObserver*> observers = {});

}  // namespace loopgraph
