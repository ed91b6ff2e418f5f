#pragma once

#include "core/check/playthrough.hpp"

// Parts of messages.

namespace loopgraph::search {

std::string loopName(const Program& program, LoopId loop);
std::string variableName(const Program& program, NameId name);
/// "`drop`", "the condition `lives == 0`".
std::string triggerName(const Transition& transition);
/// "`drop` in shaft", "the condition `lives == 0` in the group stages".
std::string transitionName(const Program& program, TransitionId rule);
/// " (3 moves from the start)"; empty without a play.
std::string distanceOf(const Playthrough* play);
/// "a", "a and b", "a, b and c", "a, b, c and 4 more".
std::string listOf(std::vector<std::string> items, std::size_t most = 4);
std::string capitalised(std::string text);

}  // namespace loopgraph::search
