#pragma once

#include "core/symbolic/state_encoding.hpp"

namespace loopgraph::search {

/// What a move does to the variables, for many states at once.
class VariableUpdate {
public:
    /// Collects the changes. A later one for the same slot replaces the earlier.
    class Builder {
    public:
        /// The value is in terms of the state before the move.
        void assign(const BitSlot& slot, const SymbolicNumber& value);
        void assignAnyOf(const BitSlot& slot, const ValueRange& values);
        /// The slot is not part of the state afterwards.
        void drop(const BitSlot& slot) { changes_[slot.bits.front()] = {&slot}; }
        VariableUpdate build() const;

    private:
        struct SlotChange {
            const BitSlot* slot = nullptr;
            SymbolicBits computed;
            std::optional<bdd> given;
        };
        std::map<int, SlotChange, std::greater<>> changes_;  // Diagrams are built from the bottom up.
    };

    bool changesNothing() const { return isEverything(changedBits_); }
    bdd successorsOf(const bdd& states) const;
    bdd predecessorsOf(const bdd& states) const;
    /// The same update made twice, unless that is too intricate to be of use. It must leave no choice.
    std::optional<VariableUpdate> doubled() const;

private:
    /// Bits must come in descending order.
    void compute(int bit, const bdd& value);

    bdd changedBits_ = bddtrue;
    // New values that do not depend on the old state.
    bdd given_ = bddtrue;
    bdd givenBits_ = bddtrue;
    // Those that do are computed into the bits' next values, which are then renamed.
    bdd relation_ = bddtrue;
    bdd renaming_ = bddtrue;
    bdd computedBits_ = bddtrue;
    bdd nextBits_ = bddtrue;
};

}  // namespace loopgraph::search
