#include "core/symbolic/budget.hpp"

#include <algorithm>
#include <utility>

#include "core/platform/platform.hpp"

namespace loopgraph::search {
namespace {

constexpr Effort effortPerTick = 10;
constexpr double secondsPerTurn = 0.005;

}  // namespace

Budget::Budget(const CheckOptions& options)
    : limits(options), start_(platform().now()), deadline_(options.seconds) {}

void Budget::allowShares(double time, double memory) {
    const double grace = std::clamp(limits.seconds / 20, 0.05, 0.5);
    deadline_ = std::max(limits.seconds * time, elapsed() + grace);
    memoryShare_ = memory;
}

void Budget::tick() {
    ++ticks_;
    const double now = elapsed();
    throwIfPastLimit(now);
    if (!fits(0)) throw Interruption::Memory;
    if (now < lastYield_ + secondsPerTurn) return;
    yield();
    lastYield_ = elapsed();
    if (!limits.progress || now < lastProgress_ + 0.1) return;
    lastProgress_ = now;
    limits.progress(now);
}

Effort Budget::spent() const {
    return nodesMade() + ticks_ * effortPerTick;
}

std::optional<Interruption> Budget::attempt(Effort effort, const std::function<void()>& work) {
    const Effort outerLimit = std::exchange(effortLimit_, std::min(effortLimit_, spent() + effort));
    std::optional<Interruption> cause;
    try {
        work();
    } catch (const Interruption& interruption) {
        if (interruption >= Interruption::Cancelled) throw;
        cause = interruption;
    }
    effortLimit_ = outerLimit;
    return cause;
}

double Budget::elapsed() const {
    return (platform().now() - start_).count();
}

void Budget::throwIfPastLimit(double now) const {
    if (limits.stop.stop_requested()) throw Interruption::Cancelled;
    if (now >= deadline_) throw Interruption::Time;
    if (spent() >= effortLimit_) throw Interruption::Effort;
}

bool Budget::fits(std::size_t tableBytes) const {
    const double mebibytes = static_cast<double>(tableBytes + otherBytes_) / (1 << 20);
    return mebibytes <= static_cast<double>(limits.memoryMiB) * memoryShare_;
}

bool Budget::mayGrowTo(std::size_t bytes, bool isNeeded) {
    throwIfPastLimit(elapsed());
    if (isNeeded && !fits(bytes)) throw Interruption::Memory;
    return fits(bytes);
}

}  // namespace loopgraph::search
