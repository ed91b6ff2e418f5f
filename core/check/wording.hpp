#pragma once

#include "core/check/leaks.hpp"

// The messages of findings that have a witness: each names the cause, and then the cure.

namespace loopgraph::search {

/// "`drop` in shaft", "the condition `lives == 0` in the group stages".
std::string nameOf(const Program& program, TransitionId rule);

/// "a", "a and b", "a, b and c", "a, b, c and 4 more".
std::string listOf(std::vector<std::string> items, std::size_t most = 4);

/// A variable, and the value that it has.
struct VariableValue {
    NameId name;
    ValueType type;
    std::int32_t value;
};

/// Where there was no time left to find the walk, these take none, and say less.
std::string describeFault(const Program& program, Code code, const Walk* walk);
std::string describeTrap(const Program& program, LoopId loop, std::span<const LoopId> trap, const Walk* walk);
std::string describeForcedEnd(const Program& program, LoopId loop, const Walk* walk);
/// `facts` are what sets the move apart from the times when it is harmless.
std::string describeSoftLock(const Program& program, LoopId loop, TransitionId rule,
                             std::span<const VariableValue> facts, const Walk* walk);
std::string describeOverflow(const Program& program, const Overflow& overflow);

/// A sentence, after a space, if the walk needs scripts to write something.
std::string noteOnScripts(const Program& program, const Walk& walk);

}  // namespace loopgraph::search
