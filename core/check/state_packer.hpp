#pragma once

#include <array>

#include "core/check/packed_set.hpp"
#include "core/check/state_space.hpp"

namespace loopgraph::search {

using StackId = std::uint32_t;

/// A stack without its variables: the frame on top, and the stack beneath that.
struct StackNode {
    StackFrame top;
    StackId beneath;
    bool repeatsTop;  ///< The top loop also lies further down.
};

/// Calls `visit(index into Program::declarations)` for each of the state's values, in their order.
void forEachDeclaration(const Program& program, const State& state, auto&& visit) {
    const auto visitAll = [&](IndexRange variables) {
        for (std::uint32_t i = variables.begin; i < variables.end; ++i) visit(i);
    };
    visitAll(program.gameVariables);
    for (const StackFrame& frame : state.stack) visitAll(program.loops[frame.loop].variables);
}

/// A packed state is the number of its stack, then the bits of the game's variables, then those of each frame
/// from the bottom up. So a variable keeps its place for as long as it exists.
class StatePacker {
public:
    explicit StatePacker(const StateSpace& space) : space_(space) {}

    /// The result is no wider than it must be, and valid until the next call. The stack must not be empty.
    std::span<const PackedWord> pack(const State& state) {
        packed_.assign(1, numberOf(state.stack));
        appendValues(state, packed_, [&](std::uint32_t index, const BitField& field) {
            return static_cast<PackedWord>(std::int64_t{state.values[index]} - field.base);
        });
        return packed_;
    }

    void unpack(const PackedWord* packed, State& state) const {
        state.stack.clear();
        for (StackId id = stackOf(packed); id != none; id = stacks_[id].beneath)
            state.stack.push_back(stacks_[id].top);
        std::ranges::reverse(state.stack);
        state.values.clear();
        std::uint32_t at = stackBits;
        forEachDeclaration(space_.program, state, [&](std::uint32_t declaration) {
            const auto [width, base] = space_.fields[declaration];
            PackedWord bits = width == 0 ? 0 : packed[at / wordBits] >> (at % wordBits);
            if (at % wordBits + width > wordBits)
                bits |= packed[at / wordBits + 1] << (wordBits - at % wordBits);
            state.values.push_back(static_cast<std::int32_t>(base + (bits & ones(width))));
            at += width;
        });
    }

    /// A row of that width, with the bits of those variables set for which `isWanted(index of value)` holds.
    std::vector<PackedWord> mask(const State& state, std::size_t width, auto&& isWanted) const {
        std::vector<PackedWord> row(1);
        appendValues(state, row, [&](std::uint32_t index, const BitField& field) {
            return isWanted(index) ? ones(field.width) : 0;
        });
        row.resize(width);
        return row;
    }

    static StackId stackOf(const PackedWord* packed) { return static_cast<StackId>(packed[0]); }
    const StackNode& stack(StackId id) const { return stacks_[id]; }

    std::size_t bytes() const {
        return PackedSet::bytesFor(stacks_.size(), stackKeys_.width()) +
               2 * stacks_.size() * sizeof(StackNode);
    }

private:
    static constexpr std::uint32_t stackBits = 32;
    static constexpr std::uint32_t wordBits = 64;

    static PackedWord ones(std::uint32_t count) { return (PackedWord{1} << count) - 1; }

    void appendValues(const State& state, std::vector<PackedWord>& row, auto&& bitsOf) const {
        std::uint32_t used = stackBits;  // Of the last word.
        std::uint32_t index = 0;
        forEachDeclaration(space_.program, state, [&](std::uint32_t declaration) {
            const BitField& field = space_.fields[declaration];
            const PackedWord bits = field.width == 0 ? 0 : bitsOf(index, field);
            ++index;
            if (used < wordBits) row.back() |= bits << used;
            used += field.width;
            if (used <= wordBits) return;
            used -= wordBits;
            row.push_back(bits >> (field.width - used));
        });
    }

    StackId numberOf(const std::vector<StackFrame>& frames) {
        std::size_t level = 0;
        const std::size_t shared = std::min(frames.size(), lastStacks_.size());
        while (level < shared && stacks_[lastStacks_[level]].top == frames[level]) ++level;
        lastStacks_.resize(level);
        for (; level < frames.size(); ++level)
            lastStacks_.push_back(numberOf(level == 0 ? none : lastStacks_.back(), frames[level]));
        return lastStacks_.back();
    }

    StackId numberOf(StackId beneath, const StackFrame& top) {
        const std::array key{
            PackedWord{beneath} << 32U | top.loop << 2U | static_cast<PackedWord>(top.waiting),
            PackedWord{top.firstUnspent} << 32U | top.result};
        const StackId id = stackKeys_.add(key, space_.budget);
        if (id < stacks_.size()) return id;
        StackId same = beneath;
        while (same != none && stacks_[same].top.loop != top.loop) same = stacks_[same].beneath;
        stacks_.push_back({top, beneath, same != none});
        return id;
    }

    const StateSpace& space_;
    PackedSet stackKeys_{2};
    std::vector<StackNode> stacks_;
    std::vector<StackId> lastStacks_;  // For the state packed last: the stack that ends at each frame.
    std::vector<PackedWord> packed_;
};

}  // namespace loopgraph::search
