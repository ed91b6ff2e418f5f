#include "core/world/timer_queue.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Rounded down, as a loop's clock reads; the epsilon corrects a sum like 0.7 + 0.1, which falls just short.
std::chrono::microseconds toMicroseconds(double seconds) {
    return std::chrono::microseconds(static_cast<std::int64_t>(std::min(seconds * 1e6 + 1e-3, 9e18)));
}

}  // namespace

TimerQueue::Id TimerQueue::after(double seconds, std::function<void()> action) {
    return add(seconds, false, std::move(action));
}

TimerQueue::Id TimerQueue::every(double seconds, std::function<void()> action) {
    return add(seconds, true, std::move(action));
}

TimerQueue::Id TimerQueue::add(double seconds, bool repeats, std::function<void()> action) {
    if (!std::isfinite(seconds) || seconds < 0)
        throw std::invalid_argument("A timer needs a number of seconds, 0 or more.");
    if (timers_.size() - finishedCount_ >= maxTimers)
        throw std::length_error(concat("A loop can have at most ", maxTimers, " timers."));
    timers_.push_back({.id = Id{++lastId_},
                       .start = expectsJump_ ? std::nullopt : std::optional(clock_),
                       .seconds = seconds,
                       .repeats = repeats,
                       .action = std::move(action)});
    earliest_ = std::min(earliest_, dueOf(timers_.back()));
    return timers_.back().id;
}

void TimerQueue::cancel(Id id) {
    const auto timer = std::ranges::lower_bound(timers_, id, {}, &Timer::id);
    if (timer == timers_.end() || timer->id != id || timer->isFinished) return;
    timer->isFinished = true;
    timer->action = nullptr;
    ++finishedCount_;
}

std::vector<TimerQueue::PendingTimer> TimerQueue::list() const {
    std::vector<PendingTimer> pending;
    for (const Timer& timer : timers_) {
        if (timer.isFinished) continue;
        pending.push_back({timer.id, std::max(dueOf(timer) - clock_, 0.0),
                           timer.repeats ? std::optional(timer.seconds) : std::nullopt});
    }
    return pending;
}

double TimerQueue::firstDue() const {
    double first = HUGE_VAL;
    for (const Timer& timer : timers_) {
        if (!timer.isFinished) first = std::min(first, dueOf(timer));
    }
    return first;
}

std::optional<std::chrono::microseconds> TimerQueue::nextDue() const {
    return timers_.size() == finishedCount_ ? std::nullopt : std::optional(toMicroseconds(firstDue()));
}

void TimerQueue::advanceTo(double clock) {
    clock_ = clock;
    if (std::exchange(expectsJump_, false)) {
        for (Timer& timer : timers_) timer.start = timer.start.value_or(clock);
    }
    const auto now = toMicroseconds(clock);
    const bool mayFire = toMicroseconds(earliest_) <= now;
    for (std::size_t i = 0, count = mayFire ? timers_.size() : 0; i < count; ++i) {
        if (!timers_[i].isFinished && toMicroseconds(dueOf(timers_[i])) <= now) fire(i);
    }
    if (mayFire || finishedCount_ > 0) removeFinished();
}

void TimerQueue::fire(std::size_t index) {
    Timer& timer = timers_[index];
    // The action may make timers, which moves this one, or cancel it.
    std::function<void()> action = std::move(timer.action);
    if (!timer.repeats) {
        cancel(timer.id);
    } else if (timer.seconds >= 1e-6) {
        timer.nextPeriod =
            std::max(timer.nextPeriod, std::floor((clock_ - *timer.start) / timer.seconds)) + 1;
        if (toMicroseconds(dueOf(timer)) <= toMicroseconds(clock_)) ++timer.nextPeriod;
    }
    action();
    if (!timers_[index].isFinished) timers_[index].action = std::move(action);
}

void TimerQueue::removeFinished() {
    std::erase_if(timers_, [](const Timer& timer) { return timer.isFinished; });
    finishedCount_ = 0;
    earliest_ = firstDue();
}

void TimerQueue::addTo(Digest& digest) const {
    for (const PendingTimer& timer : list())
        digest.add(timer.id, timer.secondsLeft, timer.period.value_or(-1));
}

}  // namespace loopgraph
