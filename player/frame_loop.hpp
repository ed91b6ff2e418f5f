#pragma once

#include <functional>

#include <QTimer>

#include "core/play/playback.hpp"
#include "player/host.hpp"

namespace loopgraph {

/// Keeps a run in step with the real clock: it takes the steps that are due, calls for a frame, and sleeps
/// until the next deadline, or for good if there is none. Deadlines are absolute, so lateness never adds up.
class FrameLoop {
public:
    /// Called after the steps of each frame, also if there were none. It may destroy the loop.
    using OnFrame = std::function<void(const Pace& pace, Microseconds now)>;

    /// With a playback or a host, that decides the steps and not the pacer. All must outlive the loop.
    FrameLoop(Run& run, Playback* playback, const Host& host, OnFrame onFrame);

    static Microseconds now();

    /// The display's, in frames a second.
    void setRefreshRate(double rate);

    /// Each asks for a frame, unless an earlier one has been asked for.
    void wakeAt(Microseconds time);
    void wakeForNextRefresh();
    void wakeForInput();

    void sleep();

    /// Whether frames come by themselves, as they do in every mode that does not wait for input.
    bool keepsGoing() const;

    /// Whether the run has ended, or its playback has.
    bool isDone() const { return !run_.isRunning() || playbackEnded_; }

private:
    void frame();
    Pace advance(Microseconds time);
    Pace advancePlayback(Microseconds time);

    Run& run_;
    Playback* playback_;
    const Host& host_;
    OnFrame onFrame_;
    Pacer pacer_;
    QTimer timer_;
    Microseconds deadline_{};
    Microseconds refreshPeriod_{16'667};
    std::optional<Microseconds> playedUntil_;
    bool playbackEnded_ = false;
};

}  // namespace loopgraph
