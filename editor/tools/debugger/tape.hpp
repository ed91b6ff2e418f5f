#pragma once

#include <variant>
#include <vector>

#include "core/play/play_file.hpp"

namespace loopgraph {

/// All that a run is a function of, but for its game. Copies are cheap, and so each thread has its own.
struct Tape {
    struct Entry {
        std::int64_t afterStep;
        /// Input for the next step; a variable set by hand; or the `dt` of the steps from here on.
        std::variant<Input, play::Set, std::optional<Microseconds>> what;
    };

    std::uint64_t seed = 0;
    SavedValues saved;
    StoredValues stored;
    SharedList<Entry> entries;
    std::int64_t length = 0;  ///< In steps.
};

/// A change of the stack.
struct StackChange {
    std::int64_t step;
    TransitionId rule;  ///< `none` for the start of the game.
    LoopId top;         ///< `none` once the game is over.
    std::size_t height;
};

}  // namespace loopgraph
