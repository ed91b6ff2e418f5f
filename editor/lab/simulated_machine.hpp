#pragma once

#include <deque>
#include <random>

#include "editor/tools/debugger/debugged_game.hpp"

namespace loopgraph::lab {

/// A frame's cost is relative to the top loop's step, so a slow machine is too slow at any rate.
enum class Hardware : std::uint8_t { Fast, Slow, Jittery, Stalling };

/// A bouncing ball, with the plain physics of a first game. It shows what the steps do to any game.
struct Ball {
    void step(double dt);
    void turn() { velocity.x = -velocity.x; }

    Point position;  ///< From 0 to 1, with y upwards.
    Point velocity{0.25, 0};
};

/// A frame that a machine has drawn.
struct SimulatedFrame {
    Microseconds start;
    Microseconds end;  ///< From when it is on the screen.
    int steps;
    double alpha;
    /// The real time that the game has not stepped yet, before the frame's steps and after them.
    Microseconds lagBefore;
    Microseconds lagAfter;
    Point ball;
    LoopId loop;
};

/// An input, and the moment of the game's own time at which it comes.
struct TimedInput {
    Microseconds time;
    Input input;
};

/// Adds up the `dt` of a run's steps, whichever loops take them.
class GameTime {
public:
    explicit GameTime(const CompiledLoop& first) : top_(&first) {}

    /// Call it after each step, with what RunObserver::stepped() is told. Gives the step's `dt`.
    Microseconds count(const Run& run, std::optional<Microseconds> elapsed);
    Microseconds now() const { return now_; }

private:
    const CompiledLoop* top_;
    Microseconds now_{};
};

/// Runs a game as the player does, on a computer that is made up.
class SimulatedMachine final : private RunObserver {
public:
    /// How long its frames are remembered.
    static constexpr Microseconds history = std::chrono::seconds(3);

    /// Gives the input of that number, if it comes by that time. Else null.
    using InputSource = std::function<const TimedInput*(std::size_t number, Microseconds time)>;

    /// The play gives only the values to start from. `seed` is that of the hardware's jitter.
    SimulatedMachine(const DebuggedGame& game, const Play& start, Hardware hardware, unsigned seed,
                     InputSource inputSource, std::function<void()> onStep);

    /// Works through each frame that begins by then.
    void runUntil(Microseconds time);
    void give(TimedInput input) { given_.push_back(std::move(input)); }

    const Run& run() const { return run_; }
    bool isRunning() const { return run_.isRunning() && failure_.empty(); }
    /// What has halted it, if anything.
    const std::string& failure() const { return run_.halt() ? run_.halt()->message : failure_; }
    Microseconds gameTime() const { return gameTime_.now(); }
    const Ball& ball() const { return ball_; }
    const std::deque<SimulatedFrame>& frames() const { return frames_; }

private:
    void runFrame();
    void queueInput(Microseconds upTo);
    Microseconds costOfFrame(int steps, int rate);

    void took(const Input& input) override;
    void stepped(std::optional<Microseconds> elapsed) override;

    Hardware hardware_;
    std::minstd_rand jitter_;
    InputSource inputSource_;
    std::function<void()> onStep_;
    std::size_t taken_ = 0;  // From the input source.
    std::deque<TimedInput> given_;
    Session session_;
    const Run& run_ = session_.run();
    GameTime gameTime_;
    Ball ball_;
    Point lastPosition_;
    Microseconds now_{};
    Microseconds lastStep_{};
    Microseconds lastStall_{};
    std::deque<SimulatedFrame> frames_;
    std::string failure_;
};

}  // namespace loopgraph::lab
