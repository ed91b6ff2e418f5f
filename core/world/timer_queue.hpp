#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/world/digest.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph {

/// A loop's timers as the run has them: it moves their clock.
class TimerQueue final : public Timers {
public:
    static constexpr std::size_t mostTimers = 1'000'000;

    Id after(double seconds, std::function<void()> action) override;
    Id every(double seconds, std::function<void()> action) override;
    void cancel(Id id) override;

    struct Waiting {
        Id id;
        double secondsLeft;
        std::optional<double> period;
    };
    /// In the order of their making.
    std::vector<Waiting> list() const;

    /// The clock's reading at which the first is due.
    std::optional<std::chrono::microseconds> nextDue() const;
    /// Moves to that time, and fires those that are due, in the order of their making.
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
        bool isSpent = false;
        double beat = 1;
        std::function<void()> action;
    };

    Id add(double seconds, bool repeats, std::function<void()> action);
    double dueOf(const Timer& timer) const {
        return timer.start.value_or(clock_) + timer.beat * timer.seconds;
    }
    void fire(std::size_t index);
    void tidy();

    std::vector<Timer> timers_;
    std::optional<double> earliest_;  // No timer is due before, though it may have been cancelled.
    std::uint64_t made_ = 0;
    std::size_t spent_ = 0;
    double clock_ = 0;
    bool expectsJump_ = false;
};

}  // namespace loopgraph
