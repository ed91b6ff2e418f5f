#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>

#include "core/symbolic/bdd_session.hpp"

namespace loopgraph::search {

struct SearchLimits {
    double seconds = 10;
    std::size_t memoryMiB = 2048;
    std::stop_token stop;
    /// Called about ten times a second with the seconds so far, on the thread that searches.
    std::function<void(double seconds)> progress;
    bool forgetsAllVariables = false;  ///< See CheckOptions.
};

/// Thrown out of any work that has to stop.
enum class Interruption : std::uint8_t { Effort, Time, Memory, Cancelled };

/// An amount of work, in units of about a tenth of a microsecond. Unlike time, it is the same in every run,
/// and so is whatever a search decides by it.
using Effort = std::int64_t;
constexpr Effort anyEffort = std::numeric_limits<Effort>::max() / 2;

/// Keeps work within its limits. Every long loop calls tick().
class Budget final : public BddSession {
public:
    explicit Budget(const SearchLimits& searchLimits);

    /// Lets the following work use that share of the time and of the memory. It always gets a short grace
    /// period, so that what has been found can be reported.
    void allowShares(double time, double memory);

    /// Throws Interruption once a limit is passed.
    void tick();
    /// Counts memory that is not in the diagrams.
    void addBytes(std::size_t bytes) { otherBytes_ += bytes; }
    void removeBytes(std::size_t bytes) { otherBytes_ -= bytes; }
    Effort spent() const;

    /// Does the work with at most that much effort, and returns the limit that cut it short, if any. A
    /// cancellation is passed on.
    std::optional<Interruption> attempt(Effort effort, const std::function<void()>& work);

    const SearchLimits& limits;

private:
    double elapsed() const;
    void throwIfPastLimit(double now) const;
    bool fits(std::size_t tableBytes) const;
    bool mayGrowTo(std::size_t bytes, bool isNeeded) override;

    std::chrono::duration<double> start_;
    double deadline_;
    double memoryShare_ = 1;
    double lastYield_ = 0;
    double lastProgress_ = 0;
    std::int64_t ticks_ = 0;
    Effort effortLimit_ = anyEffort;
    std::size_t otherBytes_ = 0;
};

}  // namespace loopgraph::search
