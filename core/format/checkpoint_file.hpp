#pragma once

#include <cstdint>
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

}  // namespace loopgraph
