#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/model/files.hpp"
#include "core/model/finding.hpp"

// What holds for every possible play of a game. See docs/check.md.

namespace loopgraph {

struct CheckOptions {
    double seconds = 10;
    std::size_t memoryMiB = 2048;
    std::stop_token stop;
    /// Called about ten times a second, on the thread that checks.
    std::function<void(std::size_t states)> progress;
};

struct CheckFinding : Finding {
    std::string witness;          ///< A play file, to run without scripts; empty if there is none.
    std::vector<Place> path;      ///< The transitions that the witness fires, in order.
    std::optional<Place> guilty;  ///< The arrow to stress.
    std::size_t problem = 0;      ///< The findings of one trap share it, and stand next to each other.
};

struct CheckReport {
    bool complete = false;  ///< Every play was followed, so there are no findings but these.
    std::size_t states = 0;
    std::vector<CheckFinding> findings;
    std::string summary;  ///< What has been proved, or why the search stopped short and what to do about it.
};

/// The problems in the file and, if none of them is an error, the findings about every play.
/// Any thread may call it.
CheckReport check(const Game& game, const Files& files, const CheckOptions& options = {});

}  // namespace loopgraph
