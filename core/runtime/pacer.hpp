#pragma once

#include <functional>
#include <optional>

#include "core/runtime/run.hpp"

namespace loopgraph {

/// What to do after a frame's steps.
struct Pace {
    int steps = 0;     ///< How many have just been run.
    double alpha = 1;  ///< How far between the last two steps to draw.
    /// When to call again at the latest; input calls for it sooner. Nothing means only when input comes.
    std::optional<Microseconds> wakeAt;
    /// The picture moves between steps, so call again for each frame that the display shows.
    bool interpolates = false;
};

/// Decides when steps happen, in the timing mode of whichever loop is on top. It is given the time, from any
/// clock that does not go back, and may be called as often as is convenient.
class Pacer {
public:
    /// Runs the steps that are due. Between two of them it asks `mustStop`, as a debugger needs.
    Pace advance(Run& run, Microseconds now, const std::function<bool()>& mustStop = {});

    /// Lets exactly that much time pass, and runs all the steps that fall in it. The rest of a step is kept
    /// for the next call.
    void pass(Run& run, Microseconds time);

    /// The time until the next call does not count, as after a pause in a debugger.
    void resetClock();

    /// In frames a second. A `synced` loop that is faster than the display takes several steps a frame.
    void setRefreshRate(double rate) { refreshRate_ = rate; }

private:
    Pace stepOnDemand(Run& run, Microseconds now);
    Pace stepByLag(Run& run, Microseconds now, const std::function<bool()>& mustStop);

    std::optional<Microseconds> countedUntil_;
    std::int64_t lag_ = 0;    // In millionths of a step, which is exact at every rate.
    Microseconds unspent_{};  // Of what pass() was given.
    double refreshRate_ = 60;
};

}  // namespace loopgraph
