#include "core/check/packing.hpp"

#include <array>

#include "core/check/writes.hpp"

namespace loopgraph::search {
namespace {

constexpr std::uint32_t stackBits = 32;
constexpr std::uint32_t wordBits = 64;

Word ones(std::uint32_t count) {
    return (Word{1} << count) - 1;
}

/// For at most 32 bits, as is bitsAt().
void putBits(std::span<Word> words, std::uint32_t at, std::uint32_t count, Word bits) {
    if (count == 0) return;
    words[at / wordBits] |= bits << (at % wordBits);
    if (at % wordBits + count > wordBits) words[at / wordBits + 1] |= bits >> (wordBits - at % wordBits);
}

Word bitsAt(std::span<const Word> words, std::uint32_t at, std::uint32_t count) {
    if (count == 0) return 0;
    Word bits = words[at / wordBits] >> (at % wordBits);
    if (at % wordBits + count > wordBits) bits |= words[at / wordBits + 1] << (wordBits - at % wordBits);
    return bits & ones(count);
}

}  // namespace

StateLayout::StateLayout(const Program& program, const Slice& slice) : fields(program.declarations.size()) {
    const std::int32_t texts = textCount(program, slice);
    const auto layOut = [&](IndexRange variables) {
        std::uint32_t offset = 0;
        for (std::uint32_t i = variables.begin; i < variables.end; ++i) {
            const Declaration& variable = program.declarations[i];
            auto [lowest, highest] = std::pair(variable.min, variable.max);
            if (variable.type != ValueType::Number) lowest = 0;
            if (variable.type != ValueType::Number)
                highest = variable.type == ValueType::Text ? texts - 1 : 1;
            if (variable.scripted || !slice.names[variable.name]) lowest = highest = variable.initial;
            const auto span = static_cast<std::uint32_t>(std::int64_t{highest} - lowest);
            fields[i] = {offset, static_cast<std::uint32_t>(std::bit_width(span)), lowest};
            offset += fields[i].width;
        }
    };
    layOut(program.gameVariables);
    for (const CompiledLoop& loop : program.loops) layOut(loop.variables);
}

std::uint32_t StateLayout::widthOf(IndexRange variables) const {
    return variables.size() == 0 ? 0 : fields[variables.end - 1].offset + fields[variables.end - 1].width;
}

std::span<const Word> StatePacker::pack(const State& state) {
    const StackId stack = number(state.stack);
    packed_.assign((bitsUpTo(stack) + wordBits - 1) / wordBits, 0);
    packed_[0] = stack;
    std::uint32_t at = stackBits;
    const std::int32_t* value = state.values.data();
    const auto packAll = [&](IndexRange variables) {
        for (const StateLayout::Field& field : variables.of(layout_.fields)) {
            putBits(packed_, at, field.width, static_cast<Word>(std::int64_t{*value++} - field.base));
            at += field.width;
        }
    };
    packAll(program_.gameVariables);
    for (const StackFrame& frame : state.stack) packAll(program_.loops[frame.loop].variables);
    return packed_;
}

void StatePacker::unpack(std::span<const Word> packed, State& state) const {
    state.stack.clear();
    for (StackId id = stackOf(packed); id != none; id = stacks_[id].beneath)
        state.stack.push_back(stacks_[id].top);
    std::ranges::reverse(state.stack);
    state.values.clear();
    std::uint32_t at = stackBits;
    const auto unpackAll = [&](IndexRange variables) {
        for (const StateLayout::Field& field : variables.of(layout_.fields)) {
            state.values.push_back(static_cast<std::int32_t>(field.base + bitsAt(packed, at, field.width)));
            at += field.width;
        }
    };
    unpackAll(program_.gameVariables);
    for (const StackFrame& frame : state.stack) unpackAll(program_.loops[frame.loop].variables);
}

std::size_t StatePacker::bytes() const {
    return PackedSet::bytesFor(stacks_.size(), stackKeys_.width()) + 2 * stacks_.size() * sizeof(Stack);
}

void StatePacker::markVariables(StackId stack, std::span<const NameId> names, std::span<Word> mask) const {
    const auto mark = [&](NameId name, LoopId loop, IndexRange variables, std::uint32_t firstBit) {
        const auto offset = offsetOf(program_, name, loop);
        if (!offset) return false;
        const StateLayout::Field& field = layout_.fields[variables.begin + *offset];
        putBits(mask, firstBit + field.offset, field.width, ones(field.width));
        return true;
    };
    for (const NameId name : names) {
        StackId id = stack;
        for (; id != none; id = stacks_[id].beneath) {
            const LoopId loop = stacks_[id].top.loop;
            if (mark(name, loop, program_.loops[loop].variables, stacks_[id].firstBit)) break;
        }
        if (id == none) mark(name, none, program_.gameVariables, stackBits);
    }
}

void StatePacker::markFrames(const State& state, std::uint32_t frames, std::span<Word> mask) const {
    std::uint32_t end = bitsUpTo(none);
    for (const StackFrame& frame : std::span(state.stack).first(frames)) {
        end += layout_.widthOf(program_.loops[frame.loop].variables);
    }
    for (std::uint32_t at = stackBits; at < end; at += stackBits) {
        const std::uint32_t count = std::min(stackBits, end - at);
        putBits(mask, at, count, ones(count));
    }
}

StackId StatePacker::number(const std::vector<StackFrame>& frames) {
    std::size_t level = 0;
    const std::size_t shared = std::min(frames.size(), lastStacks_.size());
    while (level < shared && stacks_[lastStacks_[level]].top == frames[level]) ++level;
    lastStacks_.resize(level);
    for (; level < frames.size(); ++level) {
        lastStacks_.push_back(numberAbove(level == 0 ? none : lastStacks_.back(), frames[level]));
    }
    return lastStacks_.back();
}

StackId StatePacker::numberAbove(StackId beneath, const StackFrame& top) {
    const std::array key{Word{beneath} << 32U | top.loop << 2U | static_cast<Word>(top.waiting),
                         Word{top.firstUnspent} << 32U | top.result};
    stackKeys_.makeRoom(stacks_.size() + 1, budget_);
    const StackId id = stackKeys_.add(key.data(), key.size(), PackedSet::hashOf(key.data(), key.size()));
    if (id < stacks_.size()) return id;
    StackId twin = beneath;
    while (twin != none && stacks_[twin].top.loop != top.loop) twin = stacks_[twin].beneath;
    stacks_.push_back({top, beneath, bitsUpTo(beneath), twin != none});
    return id;
}

std::uint32_t StatePacker::bitsUpTo(StackId stack) const {
    if (stack == none) return stackBits + layout_.widthOf(program_.gameVariables);
    return stacks_[stack].firstBit + layout_.widthOf(program_.loops[stacks_[stack].top.loop].variables);
}

}  // namespace loopgraph::search
