#include "player/frame_loop.hpp"

#include <cmath>

namespace loopgraph {

using namespace std::chrono_literals;

FrameLoop::FrameLoop(Session& session, SessionDriver driver, OnFrame onFrame)
    : session_(session), driver_(std::move(driver)), onFrame_(std::move(onFrame)) {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.callOnTimeout([this] { frame(); });
    wakeAt(now());
}

Microseconds FrameLoop::now() {
    return std::chrono::duration_cast<Microseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

void FrameLoop::queue(Input input) {
    driver_.queue ? driver_.queue(std::move(input)) : session_.queue(std::move(input));
    // In the other modes the next step takes it, and comes no sooner for it.
    if (session_.isRunning() && !keepsGoing()) wakeAt(now());
}

void FrameLoop::setRefreshRate(double rate) {
    if (rate < 1) return;
    refreshPeriod_ = Microseconds(std::llround(1e6 / std::min(rate, 1000.0)));
    session_.setRefreshRate(rate);
}

void FrameLoop::pictureShown() {
    lastPicture_ = now();
    const Run& run = session_.run();
    if (!keepsGoing() || shownChanges_ == run.stackChanges()) return;
    // A loop's first picture waits for shaders and images. The game must not catch up on that time.
    session_.addLoadingTime(lastPicture_ - std::exchange(lastFrame_, lastPicture_));
    if (run.isTopUpdated()) shownChanges_ = run.stackChanges();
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

bool FrameLoop::keepsGoing() const {
    return session_.isRunning() && !waitsForInput(session_.run().top().mode);
}

void FrameLoop::frame() {
    const Microseconds time = lastFrame_ = now();
    const Microseconds gameTime = session_.clock(time);
    const Pace pace = driver_.advance ? driver_.advance(gameTime) : session_.advance(gameTime);
    Tick tick{time, pace.alpha, pace.steps > 0, true};
    if (session_.isRunning() && pace.wakeAt) {
        const Run& run = session_.run();
        const bool glides = pace.interpolates && run.hasBody(run.topLevel());
        if (glides || run.top().mode == TimingMode::Variable) {
            wakeForNextRefresh();
        } else {
            wakeAt(time + std::min<Microseconds>(*pace.wakeAt - gameTime, 24h));
        }
        tick.hasMoved |= glides;
        // Showing a picture may block until the display refreshes, so half of each refresh is kept for steps.
        tick.isShown = run.top().mode != TimingMode::Free || *pace.wakeAt > gameTime ||
                       time >= lastPicture_ + refreshPeriod_ / 2;
    }
    if (tick.isShown) lastPicture_ = time;
    const OnFrame outlivesThis = onFrame_;
    outlivesThis(tick);
}

}  // namespace loopgraph
