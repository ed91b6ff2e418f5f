#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "core/runtime/run.hpp"
#include "core/world/digest.hpp"

namespace loopgraph {

/// Finds the first step that comes out differently when it is played again. It compares what a recording
/// notes, the effects and the objects' places, but by a checksum for each step.
class RepeatCheck {
public:
    void beginStep() { effects_ = {}; }
    void note(const StepEffect& effect) { effects_.add(effect.text); }

    void closeStep(const Run& run) {
        const std::int64_t step = run.stepNumber();
        const std::uint64_t checksum = effects_.add(run.objectsHash()).value();
        if (step > std::ssize(checksums_)) return checksums_.push_back(checksum);
        if (checksums_[step - 1] != checksum)
            firstDifference_ = std::min(step, firstDifference_.value_or(step));
        repeatsUntil_ = std::min(std::max(repeatsUntil_, step), firstDifference_.value_or(noLimit) - 1);
    }

    void truncate(std::int64_t step) {
        checksums_.resize(std::min<std::size_t>(checksums_.size(), step));
        repeatsUntil_ = std::min(repeatsUntil_, step);
        if (firstDifference_ > step) firstDifference_.reset();
    }

    std::optional<std::int64_t> firstDifference() const { return firstDifference_; }
    /// All steps up to this one have been played twice, and alike.
    std::int64_t repeatsUntil() const { return repeatsUntil_; }

private:
    static constexpr std::int64_t noLimit = std::numeric_limits<std::int64_t>::max();

    Digest effects_;
    std::vector<std::uint64_t> checksums_;  // From step 1.
    std::int64_t repeatsUntil_ = 0;
    std::optional<std::int64_t> firstDifference_;
};

}  // namespace loopgraph
