#pragma once

#include <map>
#include <tuple>

#include "core/machine/state.hpp"
#include "core/symbolic/symbolic_number.hpp"
#include "core/symbolic/variable_order.hpp"

// How the values of a state become the variables of a diagram, which are called bits here. The number after
// a bit's is kept for its next value, while a move is applied.

namespace loopgraph::search {

/// One value for each bit: a single state, apart from its stacks.
class Valuation {
public:
    bool operator[](int bit) const { return bit < std::ssize(bits_) && bits_[bit]; }
    void set(int bit, bool value);

    bool isIn(const bdd& states) const;
    /// One of those states, of which there must be some. It differs from this one in few bits.
    Valuation nearestIn(const bdd& states) const;

private:
    std::vector<bool> bits_;
};

/// Where one variable of a state is kept.
struct BitSlot {
    NameId name;
    ValueRange range;
    std::vector<int> bits;  ///< The lowest first. There is at least one.

    SymbolicNumber symbolicValue() const;
    std::int32_t valueIn(const Valuation& valuation) const;
    void write(std::int64_t value, Valuation& valuation) const;
    bdd whereWithin(const ValueRange& limits) const;
};

/// The variables of a stack, in the order of State::values. Stacks that differ only in loops without
/// variables share one.
struct ValueLayout {
    std::vector<const Declaration*> declarations;
    std::vector<const BitSlot*> slots;  ///< Null for a variable that is not tracked, or never changes.
    std::vector<int> bits;              ///< Of all the slots, descending.
};

class StateEncoding {
public:
    StateEncoding(const Program& game, Budget& limits);

    const ValueLayout& layoutOf(std::span<const StackFrame> stack) { return layoutFor(stack, false); }
    /// It is empty for no checkpoint, and has no slots for `saved` variables.
    const ValueLayout& layoutOfCheckpoint(std::span<const StackFrame> stack) {
        return layoutFor(stack, true);
    }

    const Program& program;
    Budget& budget;
    const VariableUsage usage;
    /// Without a `load`, a checkpoint changes nothing, and states are followed without it.
    const bool tracksCheckpoint;

private:
    /// A name, how many variables of that name lie beneath, and whether it is in the checkpoint.
    using SlotKey = std::tuple<NameId, std::uint32_t, bool>;

    const ValueLayout& layoutFor(std::span<const StackFrame> stack, bool isCheckpoint);
    const BitSlot* slotFor(NameId name, std::uint32_t level, bool isCheckpoint);
    void addSlots(const NameCluster& cluster, std::uint32_t level);

    std::vector<NameCluster> clusters_;
    std::vector<std::uint32_t> clusterOf_;  // By name, as is the next.
    std::vector<std::uint32_t> levelsTogether_;
    std::map<SlotKey, BitSlot> slots_;
    std::map<std::pair<std::vector<LoopId>, bool>, ValueLayout> layouts_;
    ValueLayout noCheckpoint_;
    int bitCount_ = 0;
};

/// The bits as a set, for quantifying them. It is quickest if they are descending.
bdd setOfBits(std::span<const int> bits);

}  // namespace loopgraph::search
