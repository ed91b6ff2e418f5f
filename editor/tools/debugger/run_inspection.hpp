#pragma once

#include <string>
#include <vector>

#include "core/runtime/run.hpp"

// What a debugger says about a run at one moment.

namespace loopgraph {

/// Roughly what that loop of the stack holds, in its world and its script; or what all on the stack do.
std::size_t bytesOf(const Run& run, std::size_t level);
std::size_t bytesOf(const Run& run);

struct FiringStatus {
    bool canFire;
    std::string
        reason;  ///< What keeps it from firing, or when it will; empty if it only waits for its trigger.
};

/// Answers "why didn't that fire?". The run must have a loop on its stack.
FiringStatus firingStatus(const Run& run, TransitionId rule);

/// The number of the transition at that place of the program's game.
TransitionId transitionIdAt(const Program& program, const Place& transition);

}  // namespace loopgraph
