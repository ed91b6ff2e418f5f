#include "core/symbolic/variable_update.hpp"

#include <algorithm>

namespace loopgraph::search {

void VariableUpdate::Builder::assign(const BitSlot& slot, const SymbolicNumber& value) {
    SlotChange change{&slot, value.bitsAbove(slot.range.lowest, slot.bits.size())};
    if (value.isConstant()) {
        change.given = bddtrue;
        for (std::size_t i = 0; i < slot.bits.size(); ++i)
            *change.given &= bdd_biimp(bdd_ithvar(slot.bits[i]), change.computed[i]);
        change.computed.clear();
    }
    changes_[slot.bits.front()] = std::move(change);
}

void VariableUpdate::Builder::assignAnyOf(const BitSlot& slot, const ValueRange& values) {
    changes_[slot.bits.front()] = {&slot, {}, slot.whereWithin(values)};
}

VariableUpdate VariableUpdate::Builder::build() const {
    VariableUpdate update;
    std::map<int, bdd, std::greater<>> computed;
    for (const auto& [lowestBit, change] : changes_) {
        const bdd bits = setOfBits(change.slot->bits);
        update.changedBits_ &= bits;
        if (change.given) {
            update.given_ &= *change.given;
            update.givenBits_ &= bits;
        }
        for (std::size_t i = 0; i < change.computed.size(); ++i)
            computed[change.slot->bits[i]] = change.computed[i];
    }
    for (const auto& [bit, value] : computed) update.compute(bit, value);
    return update;
}

void VariableUpdate::compute(int bit, const bdd& value) {
    const bdd next = bdd_ithvar(bit + 1);
    relation_ &= bdd_biimp(next, value);
    renaming_ &= bdd_biimp(next, bdd_ithvar(bit));
    computedBits_ &= bdd_ithvar(bit);
    nextBits_ &= next;
}

std::optional<VariableUpdate> VariableUpdate::doubled() const {
    constexpr int mostNodes = 4000;
    if (bdd_nodecount(relation_) > mostNodes) return std::nullopt;
    std::vector<int> bits;
    for (bdd rest = changedBits_; !isEverything(rest); rest = bdd_high(rest)) bits.push_back(bdd_var(rest));
    VariableUpdate twice;
    twice.changedBits_ = changedBits_;
    for (; !bits.empty(); bits.pop_back())
        twice.compute(bits.back(), predecessorsOf(predecessorsOf(bdd_ithvar(bits.back()))));
    return twice;
}

bdd VariableUpdate::successorsOf(const bdd& states) const {
    if (changesNothing()) return states;
    return bdd_relprod(bdd_relprod(states, relation_, changedBits_), renaming_, nextBits_) & given_;
}

bdd VariableUpdate::predecessorsOf(const bdd& states) const {
    if (changesNothing()) return states;
    const bdd renamed = bdd_relprod(bdd_relprod(states, given_, givenBits_), renaming_, computedBits_);
    return bdd_relprod(renamed, relation_, nextBits_);
}

}  // namespace loopgraph::search
