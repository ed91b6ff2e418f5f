#pragma once

#include "core/check/packed_set.hpp"
#include "core/check/state_space.hpp"

namespace loopgraph::search {

/// What a state's moves do that its edges do not show.
struct MoveFlags {
    bool escapes = false;     ///< The state is in no trap: a move meets an error, or leads out of the game.
    bool incomplete = false;  ///< Some of its moves may be missing.

    void operator|=(MoveFlags other) { *this = {escapes || other.escapes, incomplete || other.incomplete}; }
};

/// What one stimulus has done on one stack. That depends only on the few variables that its transitions
/// name, so the effect is stored as bits to keep and bits to set, and repeated without unpacking the state.
class MoveCache {
public:
    MoveCache(const Stimulus& of, std::vector<PackedWord> usedBits)
        : stimulus(of), used_(std::move(usedBits)) {}

    /// Adds the state's successors, if a state with the same values in the used variables has been stored.
    bool addSuccessors(const PackedWord* state, auto width, GrowableArray<PackedWord>& successors,
                       MoveFlags& flags) const {
        const PackedWord* key = keys_.data();
        for (const CachedMoves& entry : entries_) {
            PackedWord difference = 0;
            for (std::size_t i = 0; i < width; ++i) difference |= (state[i] & used_[i]) ^ *key++;
            if (difference != 0) continue;
            for (std::uint32_t at = entry.effects.begin; at < entry.effects.end;) {
                PackedWord* successor = successors.extend(width);
                for (std::size_t i = 0; i < width; ++i, ++at)
                    successor[i] = (state[i] & effects_[at].kept) | effects_[at].set;
            }
            flags |= entry.flags;
            return true;
        }
        return false;
    }

    bool hasRoom() const { return entries_.size() < 12; }

    void addEffect(std::span<const PackedWord> survivingBits, const PackedWord* successor) {
        for (std::size_t i = 0; i < used_.size(); ++i) {
            const PackedWord kept = survivingBits[i] & ~used_[i];
            effects_.push_back({kept, successor[i] & ~kept});
        }
    }

    /// Stores the effects that were added since the last call under that state's values.
    void addEntry(const PackedWord* state, MoveFlags flags) {
        for (std::size_t i = 0; i < used_.size(); ++i) keys_.push_back(state[i] & used_[i]);
        const std::uint32_t begin = entries_.empty() ? 0 : entries_.back().effects.end;
        entries_.push_back({{begin, static_cast<std::uint32_t>(effects_.size())}, flags});
    }

    std::size_t bytes() const {
        return 2 * sizeof(MoveCache) + (used_.size() + keys_.capacity()) * sizeof(PackedWord) +
               entries_.capacity() * sizeof(CachedMoves) + effects_.capacity() * sizeof(BitEffect);
    }

    Stimulus stimulus;

private:
    struct BitEffect {
        PackedWord kept;
        PackedWord set;
    };
    struct CachedMoves {
        IndexRange effects;
        MoveFlags flags;
    };

    std::vector<PackedWord> used_;
    std::vector<PackedWord> keys_;  // A row for each entry.
    std::vector<CachedMoves> entries_;
    std::vector<BitEffect> effects_;  // A row for each successor.
};

}  // namespace loopgraph::search
