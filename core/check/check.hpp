#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/model/files.hpp"
#include "core/model/finding.hpp"

// Questions about every possible play of a game, which any thread may ask. See docs/check.md.

namespace loopgraph {

struct CheckOptions {
    double seconds = 10;
    std::size_t memoryMiB = 2048;
    std::stop_token stop;
    /// Called about ten times a second, on the thread that checks.
    std::function<void(std::size_t states)> progress;
};

struct CheckFinding : GameFinding {
    std::string witness;          ///< A play file, to run without scripts; empty if there is none.
    std::vector<Place> path;      ///< The transitions that the witness fires, in order.
    std::optional<Place> blamed;  ///< The transition to highlight as the cause.
    std::size_t problem = 0;      ///< The findings of one trap share this number, and are adjacent.
};

struct CheckReport {
    bool complete = false;  ///< Every play was followed, so there are no findings but these.
    std::size_t states = 0;
    std::vector<CheckFinding> findings;
    std::string summary;  ///< What has been proved, or why the search stopped short and what to do about it.
};

/// The problems in the file and, if none of them is an error, the findings about every play.
CheckReport check(const Game& game, const Files& files, const CheckOptions& options = {});

struct GeneratedPlay {
    std::string text;    ///< A play file, to run without scripts.
    bool halts = false;  ///< Its last step ends in a run-time error.
};

struct Coverage {
    std::vector<GeneratedPlay> plays;
    std::vector<Place> unfired;  ///< The transitions that none of the plays fires.
    std::string whyIncomplete;   ///< Empty if it is certain that those can never fire.
};

/// A few plays that together fire every transition that can fire. The game must have no errors.
Coverage cover(const Game& game, const CheckOptions& options = {});

struct ShortestPlay {
    std::optional<std::string> play;  ///< A play file, to run without scripts.
    bool isImpossible = false;        ///< The search has proved that there is no such play.
};

/// A shortest play that brings that loop to the top of the stack. The game must have no errors.
ShortestPlay shortestPlayTo(const Game& game, std::size_t loop, const CheckOptions& options = {});

}  // namespace loopgraph
