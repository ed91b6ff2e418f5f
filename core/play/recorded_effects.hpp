#pragma once

#include <optional>
#include <string>

#include "core/play/play_file.hpp"
#include "loopgraph/body.hpp"

// The two uses of what a recording notes beside its input.

namespace loopgraph {

/// Does in place of a missing body what that hook did in that step. Throws where the hook did.
void repeatEffects(const Play& recording, std::int64_t step, std::string_view hook, Services& loop);

struct ReplayDifference {
    std::int64_t step;
    std::string message;  ///< As `FILE:LINE: cause`.
};

/// Observes a replay, and finds the first of its effects that differs from the recording's.
class EffectChecker final : public RunObserver {
public:
    /// The recording must outlive it.
    EffectChecker(const Play& recording, bool runsBodies);

    void caused(const StepEffect& effect) override;
    /// Nothing more will happen in that step.
    void closeStep(std::int64_t step);

    const std::optional<ReplayDifference>& difference() const { return difference_; }

private:
    const StepEffect* nextExpected();
    void fail(std::int64_t step, std::string_view recorded, std::string_view replayed);

    const Play& recording_;
    bool runsBodies_;
    std::int64_t lastStep_;
    std::size_t next_ = 0;
    std::optional<ReplayDifference> difference_;
};

}  // namespace loopgraph
