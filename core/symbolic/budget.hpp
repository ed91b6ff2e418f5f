#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <optional>

#include "core/symbolic/bdd_session.hpp"
#include "core/symbolic/check_options.hpp"

namespace loopgraph::search {

/// An amount of work, in units of about a tenth of a microsecond. Unlike time, it is the same in every run,
/// and so is whatever a search decides by it.
using Effort = std::int64_t;
constexpr Effort anyEffort = std::numeric_limits<Effort>::max() / 2;

/// Keeps work within its limits. Every long loop calls tick().
class Budget final : public BddSession {
public:
    explicit Budget(const CheckOptions& options);

    /// Lets the following work use that share of the time and of the memory. It always gets a short grace
    /// period, so that what has been found can be reported.
    void allowShares(double time, double memory);

    /// Throws Interruption once a limit is passed.
    void tick();
    /// Counts memory that is not in the diagrams.
    void addBytes(std::size_t bytes) { otherBytes_ += bytes; }
    void removeBytes(std::size_t bytes) { otherBytes_ -= bytes; }
    Effort spent() const;

    /// Does the work with at most that much effort, and returns the limit that cut it short, if any.
    /// Other interruptions are passed on.
    std::optional<Interruption> attempt(Effort effort, const std::function<void()>& work);

    const CheckOptions& limits;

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
