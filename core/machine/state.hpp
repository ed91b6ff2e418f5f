#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/machine/program.hpp"

namespace loopgraph {

/// One instance of a loop on the stack.
struct StackFrame {
    enum class Pending : std::uint8_t { Nothing, Start, Result };

    LoopId loop;
    std::uint32_t firstValue;   ///< Where its variables start in State::values.
    TimerId firstUnspent = 0;   ///< Timers are spent in ascending order, so one number says which are.
    TextId result = emptyText;  ///< While it is paused, the pending `then`; once resumed, the waiting result.
    Pending waiting = Pending::Start;
    bool operator==(const StackFrame&) const = default;
};

/// What `load` goes back to: a state in which the top loop has just started. Its `saved` variables are not
/// part of it, and hold their initial values so that equal checkpoints compare equal.
struct Checkpoint {
    std::vector<StackFrame> stack;  ///< Empty while there is none.
    std::vector<std::int32_t> values;

    bool exists() const { return !stack.empty(); }
    bool operator==(const Checkpoint&) const = default;
};

/// All that decides what a game's graph does next, but for the clocks.
struct State {
    std::vector<StackFrame> stack;     ///< From the bottom up. Empty once the game is over.
    std::vector<std::int32_t> values;  ///< The game's variables, then each frame's.
    Checkpoint checkpoint = {};
    bool operator==(const State&) const = default;
};

/// Whether it is a `load` with nothing to load. Then it does not fit, and its `if` is not evaluated.
inline bool lacksCheckpoint(const CompiledTransition& rule, const State& state) {
    return rule.verb == Verb::Load && !state.checkpoint.exists();
}

/// Where a variable's value is kept.
struct VariableSlot {
    std::uint32_t index;  ///< Into State::values.
    const Declaration* declaration;
};

inline std::int32_t clampFor(const Declaration& declaration, std::int64_t value) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, declaration.min, declaration.max));
}

/// Where the name stands among the variables of that loop, or of the game for `none`.
inline std::optional<std::uint32_t> offsetOf(const Program& program, NameId name, LoopId loop) {
    const std::vector<NameBinding>& bindings = program.bindings[name];
    const auto binding = std::ranges::lower_bound(bindings, loop, {}, &NameBinding::loop);
    return binding != bindings.end() && binding->loop == loop ? std::optional(binding->offset) : std::nullopt;
}

/// Looks a name up in the last of those frames, then in each beneath it, then in the game.
inline std::optional<VariableSlot> findSlot(const Program& program, std::span<const StackFrame> frames,
                                            NameId name) {
    const std::vector<NameBinding>& bindings = program.bindings[name];
    const bool onlyTheGameHasIt = bindings.front().loop == none;
    for (auto frame = frames.rbegin(); !onlyTheGameHasIt && frame != frames.rend(); ++frame) {
        if (const auto offset = offsetOf(program, name, frame->loop)) {
            return VariableSlot{frame->firstValue + *offset,
                                &program.declarations[program.loops[frame->loop].variables.begin + *offset]};
        }
    }
    const NameBinding& last = bindings.back();
    if (last.loop != none) return std::nullopt;
    return VariableSlot{last.offset, &program.declarations[program.gameVariables.begin + last.offset]};
}

}  // namespace loopgraph
