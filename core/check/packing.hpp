#pragma once

#include "core/check/packed_set.hpp"
#include "core/check/relevance.hpp"
#include "core/machine/state.hpp"

// A packed state is the number of its stack, and then the bits of the game's variables and of each frame's,
// from the bottom up. So a variable stays in its place for as long as it lives.

namespace loopgraph::search {

using StackId = std::uint32_t;

/// The bits that each variable takes. One outside the slice takes none, and nor does a `scripted` one: in
/// every state that is kept, a script can write it, so that all of its values lead to each other.
struct StateLayout {
    struct Field {
        std::uint32_t offset;  ///< Among the variables of its loop, or of the game.
        std::uint32_t width;
        std::int32_t base;  ///< The value that zero stands for.
    };

    StateLayout(const Program& program, const Slice& slice);
    std::uint32_t widthOf(IndexRange variables) const;

    std::vector<Field> fields;  ///< By declaration.
};

/// Frames without their variables. It is the frame on top, and the stack beneath that.
struct Stack {
    StackFrame top;
    StackId beneath;
    std::uint32_t firstBit;  ///< Of the top loop's variables.
    bool repeatsTop;         ///< The top loop also lies further down.
};

class StatePacker {
public:
    StatePacker(const Program& program, const StateLayout& layout, Budget& budget)
        : program_(program), layout_(layout), budget_(budget) {}

    /// No wider than it has to be, and valid until the next call. The state needs a loop on its stack.
    std::span<const Word> pack(const State& state);
    void unpack(std::span<const Word> packed, State& state) const;

    static StackId stackOf(std::span<const Word> packed) { return static_cast<StackId>(packed[0]); }
    const Stack& stack(StackId id) const { return stacks_[id]; }
    std::size_t bytes() const;

    /// Sets the bits of the variables that those names reach.
    void markVariables(StackId stack, std::span<const NameId> names, std::span<Word> mask) const;
    /// Sets the bits of the game's variables and of those of that many frames, from the bottom.
    void markFrames(const State& state, std::uint32_t frames, std::span<Word> mask) const;

private:
    StackId number(const std::vector<StackFrame>& frames);
    StackId numberAbove(StackId beneath, const StackFrame& top);
    std::uint32_t bitsUpTo(StackId stack) const;

    const Program& program_;
    const StateLayout& layout_;
    Budget& budget_;
    PackedSet stackKeys_{2};
    std::vector<Stack> stacks_;
    std::vector<StackId> lastStacks_;  // Those beneath and with each frame of the state packed last.
    std::vector<Word> packed_;
};

}  // namespace loopgraph::search
