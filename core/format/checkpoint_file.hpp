#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/format/source.hpp"
#include "core/model/value.hpp"

// A checkpoint as saves and play files hold it: by names and times, so that it outlasts edits to the game.

namespace loopgraph {

/// Among a game's SavedValues, the checkpoint is a text under this name, which no variable can have. So it is
/// written in one stroke with the `saved` variables, and is as safe. An empty text is no checkpoint.
inline const std::string checkpointName = "(checkpoint)";

struct StoredLoop {
    /// Times are in microseconds. This is the most that a JSON number holds exactly: 285 years.
    static constexpr std::int64_t longestTime = 9'000'000'000'000'000;

    std::string id;
    SavedValues variables = {};
    std::int64_t clock = 0;
    std::vector<std::int64_t> spent = {};  ///< The `after` values that are used up.
    std::string then = {};
};

struct StoredCheckpoint {
    SavedValues variables;
    std::vector<StoredLoop> stack = {};  ///< From the bottom up, and never empty.
};

/// Throws FileError.
StoredCheckpoint readCheckpoint(const Source& source);

/// JSON on one line.
std::string writeCheckpoint(const StoredCheckpoint& checkpoint);

/// All that decides what a running graph does next, as a host's save slot holds it.
struct StoredState {
    std::string game;  ///< Its `id`, if it has one.
    StoredCheckpoint now;
    /// What the top loop has yet to be offered: `start`, `resume` with its `then` as the result, or nothing.
    std::string waiting = {};
    std::vector<std::string> raised = {};  ///< The host's signals that wait for the next step.
    std::optional<StoredCheckpoint> checkpoint = {};
    SavedValues saved = {};
    std::uint64_t luck = 0;  ///< The generators of `chance` and of the bodies.
    std::uint64_t random = 0;
};

/// Throws FileError.
StoredState readState(const Source& source);

/// JSON on one line.
std::string writeState(const StoredState& state);

}  // namespace loopgraph
