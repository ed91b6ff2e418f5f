#pragma once

#include <chrono>
#include <cstddef>

namespace loopgraph {

/// Past one of these, a script halts the game.
struct ScriptLimits {
    /// For one hook; an update counts as one, with its timers and its objects' hooks.
    std::chrono::milliseconds time{4000};
    /// In bytes, for all the scripts of a run together.
    std::size_t memory = std::size_t{512} << 20U;
};

}  // namespace loopgraph
