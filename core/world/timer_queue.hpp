#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/world/digest.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph {

/// The timers of one loop, on a clock that the run advances.
class TimerQueue final : public Timers {
public:
    static constexpr std::size_t maxTimers = 1'000'000;

    Id after(double seconds, std::function<void()> action) override;
    Id every(double seconds, std::function<void()> action) override;
    void cancel(Id id) override;

    struct PendingTimer {
        Id id;
        double secondsLeft;
        std::optional<double> period;
    };
    /// In the order in which they were started.
    std::vector<PendingTimer> list() const;

    /// The clock's reading at which the first is due.
    std::optional<std::chrono::microseconds> nextDue() const;
    /// Moves to that time, and fires those that are due, in the order in which they were started.
    void advanceTo(double clock);
    /// Timers made from now on count from the next advanceTo(). A loop that waits for input gets it
    /// before its clock has taken in the wait, which a new timer must not count.
    void expectJump() { expectsJump_ = true; }

    void addTo(Digest& digest) const;

private:
    struct Timer {
        Id id;
        std::optional<double> start;
        double seconds;
        bool repeats;
        bool isFinished = false;
        double nextPeriod = 1;
        std::function<void()> action;
    };

    Id add(double seconds, bool repeats, std::function<void()> action);
    double dueOf(const Timer& timer) const {
        return timer.start.value_or(clock_) + timer.nextPeriod * timer.seconds;
    }
    /// Infinite if there is none.
    double firstDue() const;
    void fire(std::size_t index);
    void removeFinished();

    std::vector<Timer> timers_;
    double earliest_ = HUGE_VAL;  // No timer is due before, though it may have been cancelled.
    std::uint64_t lastId_ = 0;
    std::size_t finishedCount_ = 0;
    double clock_ = 0;
    bool expectsJump_ = false;
};

}  // namespace loopgraph
