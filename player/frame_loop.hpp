#pragma once

#include <functional>

#include <QTimer>

#include "core/session/session.hpp"

namespace loopgraph {

/// Lets a debugger stand between a view and its session.
struct SessionDriver {
    std::function<Pace(Microseconds now)> advance;
    std::function<void(Input)> queue;
};

/// Keeps a session in step with the real clock: it takes the steps that are due, calls for a frame, and
/// sleeps until the next deadline, or for good if there is none. Deadlines are absolute, so lateness never
/// adds up.
class FrameLoop {
public:
    struct Tick {
        Microseconds now;
        double alpha;
        bool hasMoved;  ///< The game has stepped, or its picture moves between steps.
        /// False for those frames of a `free` loop that come faster than a display shows them.
        bool isShown;
    };
    /// Called after the steps of each frame, also if there were none. It may destroy the loop.
    using OnFrame = std::function<void(const Tick&)>;

    /// The session must outlive it.
    FrameLoop(Session& session, SessionDriver driver, OnFrame onFrame);

    static Microseconds now();

    void queue(Input input);

    /// The display's, in frames a second.
    void setRefreshRate(double rate);
    /// Call it when a picture has been handed to the display.
    void pictureShown();

    /// Each asks for a frame, unless an earlier one has been asked for.
    void wakeAt(Microseconds time);
    void wakeForNextRefresh();
    void sleep() { timer_.stop(); }

    /// Whether frames come by themselves, as they do in every mode that does not wait for input.
    bool keepsGoing() const;

private:
    void frame();

    Session& session_;
    SessionDriver driver_;
    OnFrame onFrame_;
    QTimer timer_;
    Microseconds deadline_{};
    Microseconds refreshPeriod_{16'667};
    Microseconds lastFrame_ = now();
    Microseconds lastPicture_{};
    std::int64_t shownChanges_ = -1;  // Run::stackChanges() when a loop was last seen for the first time.
};

}  // namespace loopgraph
