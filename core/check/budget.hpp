#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "core/check/check.hpp"
#include "core/platform/platform.hpp"

namespace loopgraph::search {

/// Thrown out of whatever work is going on when it has to stop.
enum class Interruption : std::uint8_t { Time, Memory, Cancelled };

/// Keeps work within the limits of CheckOptions. Every long loop calls tick().
class Budget {
public:
    explicit Budget(const CheckOptions& options) : options_(options) {}

    const CheckOptions& options() const { return options_; }

    /// The work that follows may go on until that share of the time has passed. It gets a moment in any
    /// case, so that what has been found can be reported.
    void allowUntil(double share) {
        const double moment = std::clamp(options_.seconds / 10, 0.1, 1.0);
        deadline_ = std::max(options_.seconds * share, elapsed() + moment);
    }

    void tick() {
        if (--ticksToPoll_ <= 0) poll();
    }

    /// Says how much memory stays in use from work that is done.
    void hold(std::size_t bytes) { held_ = bytes; }

    /// Says how much memory the work at hand needs.
    void need(std::size_t bytes) const {
        if ((held_ + bytes) >> 20U >= options_.memoryMiB) throw Interruption::Memory;
    }

    void countStates(std::size_t more) { states_ += more; }
    std::size_t states() const { return states_; }

private:
    double elapsed() const { return (platform().now() - start_).count(); }

    void poll() {
        if (options_.stop.stop_requested()) throw Interruption::Cancelled;
        const double now = elapsed();
        if (now >= deadline_) throw Interruption::Time;
        ticksToPoll_ = 1024;
        if (!options_.progress || now < lastProgress_ + 0.1) return;
        lastProgress_ = now;
        options_.progress(states_);
    }

    const CheckOptions& options_;
    std::chrono::duration<double> start_ = platform().now();
    double deadline_ = options_.seconds;
    double lastProgress_ = 0;
    int ticksToPoll_ = 0;
    std::size_t held_ = 0;
    std::size_t states_ = 0;
};

}  // namespace loopgraph::search
