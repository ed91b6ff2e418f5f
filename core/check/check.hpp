#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/files.hpp"
#include "core/model/finding.hpp"
#include "core/symbolic/check_options.hpp"

// Questions about every possible play of a game, which any thread may ask. See docs/check.md.

namespace loopgraph {

/// The part of a script that a finding is about.
struct ScriptMention {
    std::string file = {};
    int line = 0;             ///< From 1; 0 for none.
    std::string signal = {};  ///< The one that is raised there in vain.
    std::string meant = {};   ///< A signal of nearly that name that a transition waits for.
};

struct CheckFinding : GameFinding {
    std::string witness = {};          ///< A play file, to run without scripts; empty if there is none.
    std::vector<Place> path = {};      ///< The transitions that the witness fires, in order.
    std::optional<Place> blamed = {};  ///< The transition to change.
    std::string neededGuard = {};  ///< What the `if` of that one lacks, such as `morph`, if that is clear.
    /// Findings with one cause share this number. They are adjacent, the cause first.
    std::size_t problem = 0;
    ScriptMention script = {};
};

enum class RuleStatus : std::uint8_t { Unknown, Holds, Broken };

struct CheckReport {
    bool complete = false;      ///< There are no findings but these.
    bool ranOutOfTime = false;  ///< It is not complete, and more time might complete it.
    double states = 0;          ///< How many there are; 0 if they were not counted.
    std::vector<CheckFinding> findings;
    std::vector<RuleStatus> rules;  ///< As in Game::rules.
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

struct Reachability {
    std::optional<bool> isReachable;  ///< Unknown if the budget has ended first.
    std::optional<std::string> play;  ///< A short play file, to run without scripts, if a file can hold one.
    std::vector<Place> path = {};     ///< The transitions that it fires, in order.
};

/// Whether some play leads to a state where the expression is true. It may use `at(ID)`. The game must have
/// no errors. Throws ExpressionError, whose part points into `expression`.
Reachability reach(const Game& game, std::string_view expression, const CheckOptions& options = {});

/// For each loop, a play file that begins there, with the stack, variables and save with which a short play
/// first enters it. It is empty if no such play was found. The game must have no errors.
std::vector<std::string> playsFromEachLoop(const Game& game, const CheckOptions& options = {});

}  // namespace loopgraph
