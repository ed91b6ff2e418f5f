#pragma once

#include <functional>
#include <span>

#include "core/check/relevance.hpp"
#include "core/machine/state.hpp"

namespace loopgraph::search {

/// A value that a script gives to a `scripted` variable.
struct Write {
    VariableSlot slot;
    std::int32_t value;  ///< A text past those of the program is one that the game names nowhere.
};

/// How many texts a search tells apart: the program's, and one more for each variable that can hold one.
std::int32_t textCount(const Program& program, const Slice& slice);

/// What is evaluated between a write and the next chance to write.
struct Sequel {
    std::span<const TransitionId> rules;       ///< Those that the event is offered to.
    std::span<const TransitionId> conditions;  ///< Tried after that; and before, if the state is at rest.
};

/// Finds one write for each different thing that writes can make happen.
///
/// A script can write again as soon as the stack changes or play comes to rest, so a written value counts
/// only until then. That short stretch is computed with unknowns in place of the scripted variables. This
/// only chooses the values: what they do is left to the Machine.
class WriteFinder {
public:
    WriteFinder(const Program& program, const Slice& slice)
        : program_(program), slice_(slice), textCount_(textCount(program, slice)) {}

    /// Gives the variable that had too many values to try them all, or `none` if no write was left out.
    NameId forEachWrite(const State& state, const Sequel& sequel,
                        const std::function<void(std::span<const Write>)>& visit) const;

private:
    class Computation;

    const Program& program_;
    const Slice& slice_;
    std::int32_t textCount_;
};

}  // namespace loopgraph::search
