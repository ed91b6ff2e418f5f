#include "core/world/timer_queue.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Rounded down, as a loop's clock reads; the nudge mends a sum like 0.7 + 0.1, which falls just short.
std::chrono::microseconds reading(double seconds) {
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
    if (timers_.size() - spent_ >= mostTimers)
        throw std::length_error(concat("A loop can have at most ", mostTimers, " timers."));
    timers_.push_back({.id = Id{++made_},
                       .start = expectsJump_ ? std::nullopt : std::optional(clock_),
                       .seconds = seconds,
                       .repeats = repeats,
                       .action = std::move(action)});
    earliest_ = std::min(earliest_.value_or(HUGE_VAL), dueOf(timers_.back()));
    return timers_.back().id;
}

void TimerQueue::cancel(Id id) {
    const auto timer = std::ranges::lower_bound(timers_, id, {}, &Timer::id);
    if (timer == timers_.end() || timer->id != id || timer->isSpent) return;
    timer->isSpent = true;
    timer->action = nullptr;
    ++spent_;
}

std::vector<TimerQueue::Waiting> TimerQueue::list() const {
    std::vector<Waiting> waiting;
    for (const Timer& timer : timers_) {
        if (timer.isSpent) continue;
        waiting.push_back({timer.id, std::max(dueOf(timer) - clock_, 0.0),
                           timer.repeats ? std::optional(timer.seconds) : std::nullopt});
    }
    return waiting;
}

std::optional<std::chrono::microseconds> TimerQueue::nextDue() const {
    double first = HUGE_VAL;
    for (const Timer& timer : timers_) {
        if (!timer.isSpent) first = std::min(first, dueOf(timer));
    }
    return timers_.size() == spent_ ? std::nullopt : std::optional(reading(first));
}

void TimerQueue::advanceTo(double clock) {
    clock_ = clock;
    if (std::exchange(expectsJump_, false)) {
        for (Timer& timer : timers_) timer.start = timer.start.value_or(clock);
    }
    const auto now = reading(clock);
    const bool mayFire = earliest_ && reading(*earliest_) <= now;
    for (std::size_t i = 0, count = mayFire ? timers_.size() : 0; i < count; ++i) {
        if (!timers_[i].isSpent && reading(dueOf(timers_[i])) <= now) fire(i);
    }
    if (mayFire || spent_ > 0) tidy();
}

void TimerQueue::fire(std::size_t index) {
    Timer& timer = timers_[index];
    // The action may make timers, which moves this one, or cancel it.
    std::function<void()> action = std::move(timer.action);
    if (!timer.repeats) {
        cancel(timer.id);
    } else if (timer.seconds >= 1e-6) {
        timer.beat = std::max(timer.beat, std::floor((clock_ - *timer.start) / timer.seconds)) + 1;
        if (reading(dueOf(timer)) <= reading(clock_)) ++timer.beat;
    }
    action();
    if (!timers_[index].isSpent) timers_[index].action = std::move(action);
}

void TimerQueue::tidy() {
    std::erase_if(timers_, [](const Timer& timer) { return timer.isSpent; });
    spent_ = 0;
    earliest_.reset();
    for (const Timer& timer : timers_) earliest_ = std::min(earliest_.value_or(HUGE_VAL), dueOf(timer));
}

void TimerQueue::addTo(Digest& digest) const {
    for (const Waiting& timer : list()) digest.add(timer.id, timer.secondsLeft, timer.period.value_or(-1));
}

}  // namespace loopgraph
