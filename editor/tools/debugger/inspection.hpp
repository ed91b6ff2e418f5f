#pragma once

#include <string>
#include <vector>

#include "core/runtime/run.hpp"

// What a debugger says about a run at one moment.

namespace loopgraph {

/// Roughly what that life of a loop holds, in its world and its script; or what all on the stack do.
std::size_t bytesOf(const Run& run, std::size_t level);
std::size_t bytesOf(const Run& run);

struct Verdict {
    bool canFire;
    std::string
        reason;  ///< What keeps it from firing, or when it will; empty if it only waits for its trigger.
};

/// Answers "why didn't that fire?". The run must have a loop on its stack.
Verdict judge(const Run& run, TransitionId rule);

/// The rule of the transition at that place of the program's game.
TransitionId ruleAt(const Program& program, const Place& transition);

/// The transitions that apply to the top loop, in their order of priority.
std::vector<TransitionId> rulesOfTop(const Run& run);

}  // namespace loopgraph
