#include "core/runtime/pacer.hpp"

#include <cmath>
#include <utility>

namespace loopgraph {
namespace {

constexpr std::int64_t oneStep = 1'000'000;

}  // namespace

Pace Pacer::advance(Run& run, Microseconds now, const std::function<bool()>& mustStop) {
    if (!run.isRunning()) return {};
    now = std::max(now, countedUntil_.value_or(now));
    if (!countedUntil_) countedUntil_ = now;
    const std::int64_t changesBefore = run.stackChanges();

    Pace pace;
    switch (run.top().mode) {
        case TimingMode::Command:
        case TimingMode::Event: pace = stepOnDemand(run, now); break;
        case TimingMode::Synced:
        case TimingMode::Fixed: pace = stepByLag(run, now, mustStop); break;
        case TimingMode::Free:
        case TimingMode::Variable:
            run.step(now - *std::exchange(countedUntil_, now));
            pace = {.steps = 1, .wakeAt = now};
    }

    if (!run.isRunning()) return {.steps = pace.steps};
    if (run.stackChanges() == changesBefore) return pace;
    // `now` was read before the new loop loaded, so its time starts with the next call.
    resetClock();
    return {.steps = pace.steps, .wakeAt = now};
}

void Pacer::pass(Run& run, Microseconds time) {
    // Loops can lead round and round in no time.
    constexpr int mostStepsInNoTime = 100;
    // Input came before this call, so only the time up to then goes into the step that takes it.
    Microseconds earlier = std::exchange(unspent_, unspent_ + time);
    const auto nextStep = [&](bool isFirst) -> std::optional<Microseconds> {
        const CompiledLoop& top = run.top();
        if (!usesRealTime(top.mode)) return periodOf(top.rate);
        if (!waitsForInput(top.mode))
            return isFirst || unspent_.count() > 0 ? std::optional(std::min(unspent_, longestFrame))
                                                   : std::nullopt;
        return run.wantsStep() ? earlier : run.timeToNextTimer();
    };
    for (int steps = 0, inNoTime = 0; run.isRunning() && inNoTime < mostStepsInNoTime; ++steps) {
        const std::optional<Microseconds> dt = nextStep(steps == 0);
        if (!dt || *dt > unspent_) return;
        run.step(dt);
        unspent_ -= *dt;
        earlier = {};
        inNoTime = dt->count() == 0 ? inNoTime + 1 : 0;
    }
    unspent_ = {};
}

void Pacer::resetClock() {
    unspent_ = {};
    countedUntil_.reset();
    lag_ = 0;
}

Pace Pacer::stepOnDemand(Run& run, Microseconds now) {
    const auto nextStep = [&]() -> std::optional<Microseconds> {
        if (!run.isRunning()) return std::nullopt;
        if (run.wantsStep()) return now;
        const auto wait = run.timeToNextTimer();
        if (!wait || *countedUntil_ > Microseconds::max() - *wait) return std::nullopt;
        return *countedUntil_ + *wait;
    };
    if (const auto due = nextStep(); !due || *due > now) return {.wakeAt = due};
    run.step(now - *std::exchange(countedUntil_, now));
    return {.steps = 1, .wakeAt = nextStep()};
}

Pace Pacer::stepByLag(Run& run, Microseconds now, const std::function<bool()>& mustStop) {
    const std::int64_t rate = run.top().rate;
    const bool catchesUp = run.top().mode == TimingMode::Fixed;
    const std::int64_t changesBefore = run.stackChanges();
    const Microseconds elapsed = now - *std::exchange(countedUntil_, now);
    lag_ += (catchesUp ? std::min(elapsed, longestFrame) : elapsed).count() * rate;

    // A display that reports 59.94 is fast enough for 60. Above that, one step more absorbs its jitter.
    const double stepsPerRefresh = static_cast<double>(rate) / refreshRate_;
    const double mostSyncedSteps = stepsPerRefresh < 1.01 ? 1 : std::ceil(stepsPerRefresh) + 1;
    Pace pace{.interpolates = catchesUp};
    while (lag_ >= oneStep && run.isRunning() && run.stackChanges() == changesBefore) {
        run.step();
        ++pace.steps;
        lag_ -= oneStep;
        if (!catchesUp && pace.steps >= mostSyncedSteps && lag_ >= oneStep) lag_ = 0;
        if (mustStop && mustStop()) lag_ = 0;
    }

    Microseconds wait((oneStep - lag_ + rate - 1) / rate);
    if (catchesUp) {
        pace.alpha = static_cast<double>(lag_) / oneStep;
        // At a low rate, one sleep until the next step would be longer than a frame may catch up.
        wait = std::min(wait, longestFrame / 2);
    }
    pace.wakeAt = now + wait;
    return pace;
}

}  // namespace loopgraph
