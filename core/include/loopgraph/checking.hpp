#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loopgraph/body.hpp"

// For a game's own tests. A game is a `.loops.json` file, or a folder that holds one.
// A file that cannot be read throws a std::runtime_error that names the cause and the place.

namespace loopgraph {

struct Verdict {
    struct Finding {
        std::string code;  ///< Such as `dead-end`.
        bool isError = false;
        std::string message;  ///< With the place.
        std::string witness;  ///< A play file that shows it, without bodies; empty if there is none.
    };

    bool isComplete = false;  ///< Every play was followed, so there are no findings but these.
    std::vector<Finding> findings;
};

/// What `loopgraph check` finds within that time.
Verdict checkGame(const std::string& game, double seconds = 10);

/// Runs a play file with those bodies, drawing to no screen, from a fresh save that is not kept.
/// Gives the reason if it fails. A game with errors throws.
std::optional<std::string> whyPlayFails(const std::string& game, const std::string& playFile,
                                        const Bodies& bodies = {});

}  // namespace loopgraph
