#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "core/check/check.hpp"
#include "core/platform/platform.hpp"

namespace loopgraph::search {

/// Thrown out of any work that has to stop.
enum class Interruption : std::uint8_t { Time, Memory, Cancelled };

/// Keeps work within the limits of CheckOptions. Every long loop calls tick().
class Budget {
public:
    explicit Budget(const CheckOptions& limits) : options(limits) {}

    /// Lets the following work run until that share of the time has passed. It always gets a short grace
    /// period, so that what has been found can be reported.
    void allowUntil(double share) {
        const double grace = std::clamp(options.seconds / 10, 0.1, 1.0);
        deadline_ = std::max(options.seconds * share, elapsed() + grace);
    }

    void tick() {
        if (--ticksToPoll_ <= 0) poll();
    }

    /// Throws unless the current work may use that much memory in all.
    void require(std::size_t bytes) const {
        if ((reservedBytes + bytes) >> 20U >= options.memoryMiB) throw Interruption::Memory;
    }

    const CheckOptions& options;
    std::size_t reservedBytes = 0;  ///< Still in use by earlier work.
    std::size_t states = 0;         ///< Found by all searches so far.

private:
    double elapsed() const { return (platform().now() - start_).count(); }

    void poll() {
        if (options.stop.stop_requested()) throw Interruption::Cancelled;
        const double now = elapsed();
        if (now >= deadline_) throw Interruption::Time;
        ticksToPoll_ = 1024;
        if (!options.progress || now < lastProgress_ + 0.1) return;
        lastProgress_ = now;
        options.progress(states);
    }

    std::chrono::duration<double> start_ = platform().now();
    double deadline_ = options.seconds;
    double lastProgress_ = 0;
    int ticksToPoll_ = 0;
};

/// Does the work, and returns the limit that cut it short, if any. A cancellation is passed on.
std::optional<Interruption> withinBudget(auto&& work) {
    try {
        work();
        return std::nullopt;
    } catch (const Interruption& cause) {
        if (cause == Interruption::Cancelled) throw;
        return cause;
    }
}

}  // namespace loopgraph::search
