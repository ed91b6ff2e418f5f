#include "player/frame_loop.hpp"

#include <cmath>

namespace loopgraph {

using namespace std::chrono_literals;

FrameLoop::FrameLoop(Run& run, Playback* playback, const Host& host, OnFrame onFrame)
    : run_(run), playback_(playback), host_(host), onFrame_(std::move(onFrame)) {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.callOnTimeout([this] { frame(); });
    wakeAt(now());
}

Microseconds FrameLoop::now() {
    return std::chrono::duration_cast<Microseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

void FrameLoop::setRefreshRate(double rate) {
    if (rate >= 1) refreshPeriod_ = Microseconds(std::llround(1e6 / std::min(rate, 1000.0)));
}

void FrameLoop::wakeAt(Microseconds time) {
    if (timer_.isActive() && deadline_ <= time) return;
    deadline_ = time;
    timer_.start(
        std::chrono::ceil<std::chrono::milliseconds>(std::clamp<Microseconds>(time - now(), 0s, 24h)));
}

void FrameLoop::wakeForNextRefresh() {
    wakeAt((now() / refreshPeriod_ + 1) * refreshPeriod_);
}

void FrameLoop::wakeForInput() {
    // In the other modes the next step takes it, and comes no sooner for it.
    if (!isDone() && !keepsGoing()) wakeAt(now());
}

bool FrameLoop::keepsGoing() const {
    return !isDone() && !waitsForInput(run_.top().mode);
}

void FrameLoop::sleep() {
    timer_.stop();
}

void FrameLoop::frame() {
    const Microseconds time = now();
    Pace pace;
    if (!isDone()) pace = advance(time);
    if (!isDone() && pace.wakeAt) {
        const bool followsDisplay = !playback_ && run_.top().mode == TimingMode::Variable;
        followsDisplay ? wakeForNextRefresh() : wakeAt(*pace.wakeAt);
    }
    const OnFrame outlivesThis = onFrame_;
    outlivesThis(pace, time);
}

Pace FrameLoop::advance(Microseconds time) {
    if (host_.advance) return host_.advance(time);
    return playback_ ? advancePlayback(time) : pacer_.advance(run_, time);
}

Pace FrameLoop::advancePlayback(Microseconds time) {
    constexpr int mostStepsInAFrame = 1000;
    constexpr Microseconds longestWait = 24h * 365;
    Pace pace{.wakeAt = time};
    Microseconds& played = playedUntil_.emplace(playedUntil_.value_or(time));
    Microseconds dt = 0s;
    // The lines after a step wait for the next frame, unless that is due already: they may end the game.
    while (played + dt <= time && pace.steps < mostStepsInAFrame) {
        const std::optional<Microseconds> next = playback_->prepareStep();
        playbackEnded_ = !next;
        if (!next) break;
        dt = std::min(*next, longestWait);
        pace.interpolates = run_.top().mode == TimingMode::Fixed;
        if (played + dt > time) {
            pace.wakeAt = played + dt;
            break;
        }
        // As in a live game, a stall is not made up for.
        played = std::max(played + dt, time - longestFrame);
        playback_->step();
        ++pace.steps;
        // Only a `fixed` loop takes several steps for one picture.
        if (!pace.interpolates) break;
    }
    if (pace.interpolates && !playbackEnded_) pace.alpha = std::min(1.0, (time - played) * 1.0 / dt);
    return pace;
}

}  // namespace loopgraph
