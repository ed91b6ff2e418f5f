#pragma once

#include <cstdint>
#include <vector>

namespace loopgraph::search {

/// Sorts the values of some unknown numbers into classes that a computation cannot tell apart.
///
/// The computation asks its questions here. Where both answers are possible, the region gives one and shrinks
/// to the values that fit it. next() then starts it over with other answers, until all have been given.
class Region {
public:
    using Unknown = std::uint32_t;

    /// Of a range that is wider, pin() tries only a sample.
    static constexpr std::int64_t mostValues = 1 << 16;

    /// Forgets the unknowns, and says whether there is another class.
    bool next();

    Unknown add(std::int64_t lowest, std::int64_t highest);
    std::int64_t valueCount(Unknown x) const { return bounds_[x].highest - bounds_[x].lowest + 1; }

    bool isAtMost(Unknown x, std::int64_t limit);
    bool isDifferenceAtMost(Unknown x, Unknown y, std::int64_t limit);
    /// Makes each value a class of its own.
    std::int64_t pin(Unknown x);

    /// Once all is asked: narrows the class down to one value, as near to the wish as can be.
    std::int64_t pick(Unknown x, std::int64_t wish);

private:
    struct Bounds {
        std::int64_t lowest;
        std::int64_t highest;
    };
    /// `x - y <= limit`.
    struct Difference {
        Unknown x;
        Unknown y;
        std::int64_t limit;
    };
    struct Answer {
        std::int64_t given;
        std::int64_t possible;
    };

    std::int64_t choose(std::int64_t possible);
    void narrow(Unknown x, Bounds bounds);
    bool admits(const Difference& difference);
    bool tighten(std::vector<Bounds>& bounds) const;

    std::vector<Bounds> bounds_;  // Always tight: each value within them is part of some solution.
    std::vector<Difference> differences_;
    std::vector<Answer> answers_;
    std::size_t asked_ = 0;
};

}  // namespace loopgraph::search
