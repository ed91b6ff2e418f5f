#pragma once

#include <algorithm>

#include "core/runtime/trace_event.hpp"

namespace loopgraph {

constexpr bool waitsForInput(TimingMode mode) {
    return mode == TimingMode::Command || mode == TimingMode::Event;
}

/// The most real time that one `variable` step takes in, or one frame of a `fixed` loop catches up.
constexpr Microseconds longestFrame{250'000};

/// Whether `dt` is real time in that mode. In the others it is exactly 1/rate.
constexpr bool usesRealTime(TimingMode mode) {
    return waitsForInput(mode) || mode == TimingMode::Variable;
}

/// 1/rate, rounded half up.
constexpr Microseconds periodOf(int rate) {
    return Microseconds((2'000'000 + rate) / (2 * rate));
}

/// A loop's own clock. It counts whole steps or whole microseconds, so it neither rounds nor drifts.
class LoopClock {
public:
    explicit LoopClock(const CompiledLoop& loop) : mode_(loop.mode), rate_(loop.rate) {}

    /// Moves on by one step, which took that much real time. Gives `dt` in seconds.
    double advance(Microseconds elapsed) {
        if (!usesRealTime(mode_)) {
            ++ticks_;
            return 1.0 / rate_;
        }
        const Microseconds most = mode_ == TimingMode::Variable ? longestFrame : Microseconds::max();
        const std::int64_t dt = std::clamp(elapsed, Microseconds(0), most).count();
        ticks_ += std::min(dt, Microseconds::max().count() - ticks_);
        return static_cast<double>(dt) / 1e6;
    }

    /// Rounded down, which is exact when it is compared with a whole number of microseconds.
    Microseconds reading() const {
        return Microseconds(usesRealTime(mode_) ? ticks_ : ticks_ * 1'000'000 / rate_);
    }

    /// To a reading that it gave, perhaps under another mode or rate.
    void set(Microseconds time) {
        ticks_ = usesRealTime(mode_) ? time.count() : (time.count() * rate_ + 999'999) / 1'000'000;
    }

    double seconds() const { return static_cast<double>(ticks_) / (usesRealTime(mode_) ? 1e6 : rate_); }

private:
    TimingMode mode_;
    int rate_;
    std::int64_t ticks_ = 0;
};

}  // namespace loopgraph
