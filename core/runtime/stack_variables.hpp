#pragma once

#include <span>
#include <string_view>

#include "core/machine/state.hpp"

namespace loopgraph {

/// A stack from before an edit may lack a loop whose variables the loops above it now rely on. Throws
/// std::runtime_error, with a sentence that calls the stack `name`, if play from it could miss a variable
/// where play from the game's start cannot. So a stack that the game itself can build always passes.
void requireVariablesInReach(const Program& program, std::span<const StackFrame> stack,
                             std::string_view name);

}  // namespace loopgraph
