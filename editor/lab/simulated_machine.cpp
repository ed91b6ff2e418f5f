#include "editor/lab/simulated_machine.hpp"

#include <cmath>

#include "editor/tools/debugger/body_crash.hpp"

namespace loopgraph::lab {
namespace {

using namespace std::chrono_literals;

/// How soon a machine that sleeps notices input.
constexpr Microseconds inputLatency = 1ms;

}  // namespace

void Ball::step(double dt) {
    constexpr double gravity = 5;
    constexpr double leap = 3.1;
    constexpr double springiness = 0.75;
    if (position.y == 0) velocity.y *= -springiness;
    // It leaps again when its bounces have become small.
    if (position.y == 0 && (velocity.y < 1.3 || velocity.y > leap)) velocity.y = leap;
    velocity.y -= gravity * dt;
    position = {std::clamp(position.x + velocity.x * dt, 0.0, 1.0),
                std::max(position.y + velocity.y * dt, 0.0)};
    if (position.x == (velocity.x > 0 ? 1 : 0)) turn();
}

Microseconds GameTime::count(const Run& run, std::optional<Microseconds> elapsed) {
    LoopClock clock(*top_);
    clock.advance(elapsed.value_or(0s));
    now_ += clock.reading();
    if (run.isRunning()) top_ = &run.top();
    return clock.reading();
}

SimulatedMachine::SimulatedMachine(const DebuggedGame& game, const Play& start, Hardware hardware,
                                   unsigned seed, InputSource inputSource, std::function<void()> onStep)
    : hardware_(hardware),
      jitter_(seed),
      inputSource_(std::move(inputSource)),
      onStep_(std::move(onStep)),
      session_({game.program, game.files, game.path}, {.bodies = game.bodies,
                                                       .play = start,
                                                       .observers = {this},
                                                       .bodyMonitor = &bodyMonitor(BodyUse::Other)}),
      gameTime_(game.program->loops[game.program->start]) {
    session_.stopPlayback();
    // These machines never wait for a display.
    session_.setRefreshRate(1000);
}

void SimulatedMachine::runUntil(Microseconds time) {
    try {
        while (isRunning() && now_ <= time) runFrame();
    } catch (const EvaluationError& error) {
        failure_ = error.what();
    }
    while (frames_.size() > 1 && frames_[1].end < time - history) frames_.pop_front();
}

void SimulatedMachine::runFrame() {
    const CompiledLoop& loop = run_.top();
    const Microseconds lagBefore = now_ - gameTime();
    queueInput(gameTime() + (usesRealTime(loop.mode) ? now_ - lastStep_ : 0s));
    const Pace pace = session_.advance(now_);
    if (pace.steps == 0 && !pace.interpolates) {
        now_ = std::min(now_ + inputLatency, pace.wakeAt.value_or(Microseconds::max()));
        return;
    }
    const Microseconds end = now_ + costOfFrame(pace.steps, loop.rate);
    const Point ball{std::lerp(lastPosition_.x, ball_.position.x, pace.alpha),
                     std::lerp(lastPosition_.y, ball_.position.y, pace.alpha)};
    const LoopId top = run_.state().stack.empty() ? none : run_.state().stack.back().loop;
    frames_.push_back({now_, end, pace.steps, pace.alpha, lagBefore, now_ - gameTime(), ball, top});
    now_ = end;
}

void SimulatedMachine::queueInput(Microseconds upTo) {
    for (const TimedInput* next = nullptr; (next = inputSource_(taken_, upTo)) != nullptr; ++taken_)
        session_.queue(next->input);
    for (; !given_.empty() && given_.front().time <= upTo; given_.pop_front())
        session_.queue(given_.front().input);
}

Microseconds SimulatedMachine::costOfFrame(int steps, int rate) {
    if (hardware_ == Hardware::Stalling && now_ - lastStall_ >= 2500ms) {
        lastStall_ = now_;
        return 600ms;
    }
    double periods = 0.2 + 0.05 * steps;
    if (hardware_ == Hardware::Slow) periods = 1.6 + 0.25 * steps;
    if (hardware_ == Hardware::Jittery)
        periods += 2.5 * std::pow(static_cast<double>(jitter_()) / std::minstd_rand::max(), 3);
    return Microseconds(std::llround(periods * 1e6 / rate));
}

void SimulatedMachine::took(const Input& input) {
    if (input.kind == InputKind::Press || input.kind == InputKind::Command) ball_.turn();
}

void SimulatedMachine::stepped(std::optional<Microseconds> elapsed) {
    lastStep_ = now_;
    lastPosition_ = ball_.position;
    ball_.step(std::chrono::duration<double>(gameTime_.count(run_, elapsed)).count());
    onStep_();
    // A frame may hold several steps, and each gets the input of its own moment.
    queueInput(gameTime());
}

}  // namespace loopgraph::lab
