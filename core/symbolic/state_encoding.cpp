#include "core/symbolic/state_encoding.hpp"

#include <algorithm>
#include <utility>

namespace loopgraph::search {
namespace {

/// BuDDy recurses once for each, on the stack of a thread.
constexpr int mostBits = 60'000;

bool usesCheckpoint(const Program& program) {
    return std::ranges::count(program.rules, Verb::Load, &CompiledTransition::verb) > 0 &&
           std::ranges::any_of(program.loops, &CompiledLoop::takesCheckpoint);
}

/// By name: how many variables of that name may be on the stack together, and be computed from each other.
std::vector<std::uint32_t> countLevelsTogether(const Program& program) {
    std::vector<std::uint32_t> levels;
    levels.reserve(program.bindings.size());
    for (const std::vector<NameBinding>& bindings : program.bindings)
        levels.push_back(bindings.size() > 1 ? 2 : 1);
    for (const CompiledTransition& rule : program.rules) {
        for (const CompiledAssignment& assignment : rule.with.of(program.assignments)) {
            forEachName(program, assignment.value, [&](NameId name) {
                if (name == assignment.target && rule.verb == Verb::Push)
                    levels[name] = program.game.maxDepth + 1;
            });
        }
    }
    return levels;
}

}  // namespace

void Valuation::set(int bit, bool value) {
    if (bit >= std::ssize(bits_)) bits_.resize(bit + 1);
    bits_[bit] = value;
}

bool Valuation::isIn(const bdd& states) const {
    bdd node = states;
    while (!isEmpty(node) && !isEverything(node))
        node = (*this)[bdd_var(node)] ? bdd_high(node) : bdd_low(node);
    return isEverything(node);
}

Valuation Valuation::nearestIn(const bdd& states) const {
    Valuation nearest = *this;
    for (bdd node = states; !isEverything(node);) {
        const int bit = bdd_var(node);
        if (isEmpty(nearest[bit] ? bdd_high(node) : bdd_low(node))) nearest.set(bit, !nearest[bit]);
        node = nearest[bit] ? bdd_high(node) : bdd_low(node);
    }
    return nearest;
}

SymbolicNumber BitSlot::symbolicValue() const {
    SymbolicNumber value{range.lowest, range.highest, {}};
    for (const int bit : bits) value.bits.push_back(bdd_ithvar(bit));
    return value;
}

std::int32_t BitSlot::valueIn(const Valuation& valuation) const {
    std::int64_t value = range.lowest;
    for (std::size_t i = 0; i < bits.size(); ++i) value += valuation[bits[i]] ? std::int64_t{1} << i : 0;
    return static_cast<std::int32_t>(value);
}

void BitSlot::write(std::int64_t value, Valuation& valuation) const {
    for (std::size_t i = 0; i < bits.size(); ++i)
        valuation.set(bits[i], ((value - range.lowest) >> i & 1) != 0);
}

bdd BitSlot::whereWithin(const ValueRange& limits) const {
    // The bits can also spell numbers past the range.
    SymbolicNumber value = symbolicValue();
    value.highest = value.lowest + (WideInteger{1} << bits.size()) - 1;
    return whereLess(value, SymbolicNumber::constant(limits.highest + 1)) -
           whereLess(value, SymbolicNumber::constant(limits.lowest));
}

StateEncoding::StateEncoding(const Program& game, Budget& limits)
    : program(game),
      budget(limits),
      usage(game, limits),
      tracksCheckpoint(usesCheckpoint(game)),
      clusters_(orderVariables(game, usage)),
      clusterOf_(game.bindings.size()),
      levelsTogether_(countLevelsTogether(game)) {
    for (std::uint32_t i = 0; i < clusters_.size(); ++i) {
        for (const NameId name : clusters_[i]) clusterOf_[name] = i;
        addSlots(clusters_[i], 0);
    }
}

const ValueLayout& StateEncoding::layoutFor(std::span<const StackFrame> stack, bool isCheckpoint) {
    if (isCheckpoint && stack.empty()) return noCheckpoint_;
    std::pair<std::vector<LoopId>, bool> key({}, isCheckpoint);
    for (const StackFrame& frame : stack) {
        if (program.loops[frame.loop].variables.size() > 0) key.first.push_back(frame.loop);
    }
    if (const auto known = layouts_.find(key); known != layouts_.end()) return known->second;
    ValueLayout layout;
    std::map<NameId, std::uint32_t> levels;
    const auto addVariables = [&](IndexRange variables) {
        for (const Declaration& variable : variables.of(program.declarations)) {
            const std::uint32_t level = levels[variable.name]++;
            const BitSlot* slot =
                isCheckpoint && variable.saved ? nullptr : slotFor(variable.name, level, isCheckpoint);
            layout.declarations.push_back(&variable);
            layout.slots.push_back(slot);
            if (slot) layout.bits.insert(layout.bits.end(), slot->bits.begin(), slot->bits.end());
        }
    };
    addVariables(program.gameVariables);
    for (const LoopId loop : key.first) addVariables(program.loops[loop].variables);
    std::ranges::sort(layout.bits, std::greater());
    budget.addBytes(200 + layout.slots.size() * 2 * sizeof(void*) + layout.bits.size() * sizeof(int));
    return layouts_.emplace(std::move(key), std::move(layout)).first->second;
}

const BitSlot* StateEncoding::slotFor(NameId name, std::uint32_t level, bool isCheckpoint) {
    if (!usage.isTracked[name] || usage.ranges[name].lowest == usage.ranges[name].highest) return nullptr;
    if (!slots_.contains({name, level, isCheckpoint})) addSlots(clusters_[clusterOf_[name]], level);
    return &slots_.at({name, level, isCheckpoint});
}

// Slots that are copied to each other get alternating bits, the highest on top. Those are a variable and its
// copy in the checkpoint, and a variable and one that hides it.
void StateEncoding::addSlots(const NameCluster& cluster, std::uint32_t level) {
    std::vector<std::pair<SlotKey, BitSlot>> added;
    std::size_t widest = 0;
    for (const NameId name : cluster) {
        const ValueRange range = usage.ranges[name];
        const BitSlot slot{name, range, std::vector<int>(widthFor(range.highest - range.lowest))};
        widest = std::max(widest, slot.bits.size());
        for (std::uint32_t each = level; each < level + levelsTogether_[name]; ++each) {
            if (slots_.contains({name, each, false})) continue;
            added.emplace_back(SlotKey{name, each, false}, slot);
            if (tracksCheckpoint) added.emplace_back(SlotKey{name, each, true}, slot);
        }
    }
    for (std::size_t i = widest; i-- > 0;) {
        for (auto& [key, slot] : added) {
            if (i < slot.bits.size()) slot.bits[i] = std::exchange(bitCount_, bitCount_ + 2);
        }
    }
    if (bitCount_ > mostBits) throw Interruption::Memory;
    BddSession::requireVariables(bitCount_);
    slots_.insert(added.begin(), added.end());
}

bdd setOfBits(std::span<const int> bits) {
    bdd set = bddtrue;
    for (const int bit : bits) set &= bdd_ithvar(bit);
    return set;
}

}  // namespace loopgraph::search
