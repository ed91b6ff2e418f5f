#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace loopgraph::search {

/// Divides the values of some unknown numbers into classes that a computation cannot tell apart.
///
/// The computation makes its comparisons here. Where both results are possible, one is chosen, and the
/// current class shrinks to the values that fit it. next() then starts again with other choices, until all
/// have been made.
class ValueClasses {
public:
    using UnknownId = std::size_t;

    /// Of a wider range, enumerate() tries only a sample.
    static constexpr std::int64_t mostValues = 1 << 16;

    /// Forgets the unknowns, and returns whether there is another class.
    bool next() {
        ranges_.clear();
        differences_.clear();
        choicesMade_ = 0;
        while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) choices_.pop_back();
        return !choices_.empty();
    }

    UnknownId add(std::int64_t lowest, std::int64_t highest) {
        ranges_.push_back({lowest, highest});
        return ranges_.size() - 1;
    }

    std::int64_t valueCount(UnknownId x) const { return ranges_[x].highest - ranges_[x].lowest + 1; }

    bool isAtMost(UnknownId x, std::int64_t limit) {
        const auto [lowest, highest] = ranges_[x];
        if (limit >= highest || limit < lowest) return limit >= highest;
        const bool yes = choose(2) == 0;
        ranges_[x] = yes ? UnknownRange{lowest, limit} : UnknownRange{limit + 1, highest};
        tighten(ranges_, differences_);
        return yes;
    }

    bool isDifferenceAtMost(UnknownId x, UnknownId y, std::int64_t limit) {
        const DifferenceBound within{x, y, limit};
        const DifferenceBound beyond{y, x, -limit - 1};
        if (!isPossible(beyond)) return true;
        if (!isPossible(within)) return false;
        const bool yes = choose(2) == 0;
        differences_.push_back(yes ? within : beyond);
        tighten(ranges_, differences_);
        return yes;
    }

    /// Makes each value of the unknown a class of its own, and returns the current one.
    std::int64_t enumerate(UnknownId x) {
        const auto [lowest, highest] = ranges_[x];
        if (valueCount(x) <= mostValues) return pick(x, lowest + choose(valueCount(x)));
        // The sample is both ends of the range, and some small numbers.
        constexpr std::int64_t small = 32;
        const std::int64_t sample = choose(small + 2);
        if (sample >= small) return pick(x, sample == small ? lowest : highest);
        return pick(x, std::clamp(-small / 4, lowest + 1, highest - small) + sample);
    }

    /// Narrows the unknown down to the value of its class that is nearest to the preferred one.
    std::int64_t pick(UnknownId x, std::int64_t preferred) {
        const std::int64_t value = std::clamp(preferred, ranges_[x].lowest, ranges_[x].highest);
        ranges_[x] = {value, value};
        tighten(ranges_, differences_);
        return value;
    }

private:
    struct UnknownRange {
        std::int64_t lowest;
        std::int64_t highest;
    };
    /// `x - y <= limit`.
    struct DifferenceBound {
        UnknownId x;
        UnknownId y;
        std::int64_t limit;
    };
    struct ChoicePoint {
        std::int64_t taken;
        std::int64_t count;
    };

    std::int64_t choose(std::int64_t count) {
        if (choicesMade_ == choices_.size()) choices_.push_back({0, count});
        return choices_[choicesMade_++].taken;
    }

    bool isPossible(const DifferenceBound& bound) const {
        std::vector<UnknownRange> ranges = ranges_;
        std::vector<DifferenceBound> differences = differences_;
        differences.push_back(bound);
        return tighten(ranges, differences);
    }

    /// Bellman-Ford. There is no solution if ranges still shrink after as many rounds as there are unknowns.
    static bool tighten(std::vector<UnknownRange>& ranges, const std::vector<DifferenceBound>& differences) {
        for (std::size_t round = 0; round <= ranges.size(); ++round) {
            bool shrank = false;
            for (const auto& [x, y, limit] : differences) {
                const std::int64_t highest = std::min(ranges[x].highest, ranges[y].highest + limit);
                const std::int64_t lowest = std::max(ranges[y].lowest, ranges[x].lowest - limit);
                if (highest < ranges[x].lowest || lowest > ranges[y].highest) return false;
                shrank |= highest != ranges[x].highest || lowest != ranges[y].lowest;
                ranges[x].highest = highest;
                ranges[y].lowest = lowest;
            }
            if (!shrank) return true;
        }
        return false;
    }

    std::vector<UnknownRange> ranges_;  // Always tight: each value in them is part of some solution.
    std::vector<DifferenceBound> differences_;
    std::vector<ChoicePoint> choices_;
    std::size_t choicesMade_ = 0;
};

}  // namespace loopgraph::search
