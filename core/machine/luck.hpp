#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace loopgraph {

/// The next number from 0 up to 1, by SplitMix64. The standard library's distributions differ between its
/// makers, and runs must repeat.
inline double nextRandom(std::uint64_t& generator) {
    std::uint64_t bits = generator += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
}

/// Decides the draws of `chance`: by the outcomes that are queued, and else by a generator of its own.
/// Without a seed such a draw fails. So a search can queue a move's first outcomes, and count the rest.
class Luck {
public:
    Luck() = default;
    /// The constant keeps its numbers apart from those that bodies get from the same seed.
    explicit Luck(std::uint64_t seed) : generator_(seed ^ 0xD1B54A32D192ED03U) {}

    void queue(bool outcome) { queued_.push_back(outcome); }

    bool draw(double percent) {
        ++draws_;
        if (taken_ < queued_.size()) return queued_[taken_++];
        return generator_ && nextRandom(*generator_) * 100 < percent;
    }

    /// Since the last clear(), queued ones included.
    std::size_t draws() const { return draws_; }
    std::vector<bool> waiting() const {
        return {queued_.begin() + static_cast<std::ptrdiff_t>(taken_), queued_.end()};
    }
    std::optional<std::uint64_t> generator() const { return generator_; }

    /// Goes on from what generator() gave.
    void setGenerator(std::uint64_t generator) { generator_ = generator; }

    /// Drops the queued outcomes, and counts from 0.
    void clear() {
        queued_.clear();
        taken_ = draws_ = 0;
    }

private:
    std::vector<bool> queued_;
    std::size_t taken_ = 0;
    std::size_t draws_ = 0;
    std::optional<std::uint64_t> generator_;
};

}  // namespace loopgraph
