#include "core/check/region.hpp"

#include <algorithm>

namespace loopgraph::search {

bool Region::next() {
    bounds_.clear();
    differences_.clear();
    asked_ = 0;
    while (!answers_.empty() && ++answers_.back().given == answers_.back().possible) answers_.pop_back();
    return !answers_.empty();
}

Region::Unknown Region::add(std::int64_t lowest, std::int64_t highest) {
    bounds_.push_back({lowest, highest});
    return static_cast<Unknown>(bounds_.size() - 1);
}

bool Region::isAtMost(Unknown x, std::int64_t limit) {
    const auto [lowest, highest] = bounds_[x];
    if (limit >= highest || limit < lowest) return limit >= highest;
    const bool yes = choose(2) == 0;
    narrow(x, yes ? Bounds{lowest, limit} : Bounds{limit + 1, highest});
    return yes;
}

bool Region::isDifferenceAtMost(Unknown x, Unknown y, std::int64_t limit) {
    const Difference within{x, y, limit};
    const Difference beyond{y, x, -limit - 1};
    if (!admits(beyond)) return true;
    if (!admits(within)) return false;
    const bool yes = choose(2) == 0;
    differences_.push_back(yes ? within : beyond);
    tighten(bounds_);
    return yes;
}

std::int64_t Region::pin(Unknown x) {
    const auto [lowest, highest] = bounds_[x];
    if (lowest == highest) return lowest;
    if (valueCount(x) <= mostValues) return pick(x, lowest + choose(valueCount(x)));
    // Both ends, and the small numbers.
    constexpr std::int64_t small = 32;
    const std::int64_t sample = choose(small + 2);
    if (sample >= small) return pick(x, sample == small ? lowest : highest);
    return pick(x, std::clamp(-small / 4, lowest + 1, highest - small) + sample);
}

std::int64_t Region::pick(Unknown x, std::int64_t wish) {
    const std::int64_t value = std::clamp(wish, bounds_[x].lowest, bounds_[x].highest);
    narrow(x, {value, value});
    return value;
}

std::int64_t Region::choose(std::int64_t possible) {
    if (asked_ == answers_.size()) answers_.push_back({0, possible});
    return answers_[asked_++].given;
}

void Region::narrow(Unknown x, Bounds bounds) {
    bounds_[x] = bounds;
    tighten(bounds_);
}

bool Region::admits(const Difference& difference) {
    std::vector<Bounds> trial = bounds_;
    differences_.push_back(difference);
    const bool solvable = tighten(trial);
    differences_.pop_back();
    return solvable;
}

// Bellman and Ford's method: bounds that still move after as many rounds as there are unknowns never settle.
bool Region::tighten(std::vector<Bounds>& bounds) const {
    for (std::size_t round = 0; round <= bounds.size(); ++round) {
        bool moved = false;
        for (const auto& [x, y, limit] : differences_) {
            const std::int64_t highest = std::min(bounds[x].highest, bounds[y].highest + limit);
            const std::int64_t lowest = std::max(bounds[y].lowest, bounds[x].lowest - limit);
            if (highest < bounds[x].lowest || lowest > bounds[y].highest) return false;
            moved |= highest != bounds[x].highest || lowest != bounds[y].lowest;
            bounds[x].highest = highest;
            bounds[y].lowest = lowest;
        }
        if (!moved) return true;
    }
    return false;
}

}  // namespace loopgraph::search
