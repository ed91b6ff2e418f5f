#pragma once

#include <functional>
#include <span>

#include "core/check/slice.hpp"
#include "core/machine/state.hpp"

namespace loopgraph::search {

/// A value that a script gives to a `scripted` variable.
struct ScriptWrite {
    VariableSlot slot;
    std::int32_t value;  ///< A text beyond those of the program stands for one that the game names nowhere.
};

/// Visits one set of writes for each different thing that scripts can make these transitions do. `rules` are
/// those that an event is offered to. `conditions` are tried after them, and before if the state is at rest.
/// Returns a variable that had too many values to try them all, or `none`.
///
/// A script can write again as soon as the stack changes or play comes to rest, so a written value matters
/// only until then. That short stretch is evaluated with unknowns in place of the scripted variables. This
/// only chooses the values: their effect is left to the Machine.
NameId forEachWrite(const Program& program, const Slice& slice, const State& state,
                    std::span<const TransitionId> rules, std::span<const TransitionId> conditions,
                    const std::function<void(std::span<const ScriptWrite>)>& visit);

}  // namespace loopgraph::search
