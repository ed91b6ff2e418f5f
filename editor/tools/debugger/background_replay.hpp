#pragma once

#include <atomic>
#include <functional>
#include <future>

#include "editor/tools/debugger/time_machine.hpp"

namespace loopgraph {

/// The moment of a play that the user was at when they began to edit the game.
struct ReturnPoint {
    std::int64_t step;
    Journal journal;
    LoopEntry entry;  ///< Of the loop that was on top, in the game as it was.
    TimeMachine::Bookmarks bookmarks;
};

/// Makes a time machine on a thread of its own, because the scripts that it runs may be half typed, and never
/// return. Destroying it does not wait for that thread.
class BackgroundReplay {
public:
    struct Result {
        std::unique_ptr<TimeMachine> machine;
        std::string message;  ///< Why it is not where it was meant to go.
    };

    struct Control {
        std::atomic<bool> isCancelled = false;
        std::atomic<double> progress = -1;
    };

    /// The job is one of the functions below, with its other arguments bound.
    explicit BackgroundReplay(const std::function<Result(Control&)>& job);
    ~BackgroundReplay();

    /// Nothing if it has not finished within that time.
    std::optional<Result> waitFor(Microseconds time);
    /// From 0 to 1; nothing while its end is not known.
    std::optional<double> progress() const;

private:
    std::shared_ptr<Control> control_ = std::make_shared<Control>();
    std::future<Result> result_;
};

/// Plays under a changed game up to the return point, or to the first step that differs from before.
BackgroundReplay::Result replayChangedGame(const DebuggedGame& game, const Play& play,
                                           const ReturnPoint& point, BackgroundReplay::Control& control);

/// Stands where that loop starts. That is on the play's own timeline if the play still comes there with
/// the same stack and variables, and otherwise at the start of `anew`.
BackgroundReplay::Result replayToEntry(const DebuggedGame& game, const Play& play, const LoopEntry& entry,
                                       const Play& anew, BackgroundReplay::Control& control);

/// Plays a file as far as it goes in that game. Then it stands at the end, or at the first step that differs
/// from a recording. A witness of the check is played without bodies, and stands at its start.
BackgroundReplay::Result replayFile(const DebuggedGame& game, const Source& source, bool isWitness,
                                    BackgroundReplay::Control& control);

/// Plays a file from TimeMachine::keepPlayIn() up to that step, and not one further.
BackgroundReplay::Result replayKeptPlay(const DebuggedGame& game, const Source& source, std::int64_t step,
                                        BackgroundReplay::Control& control);

}  // namespace loopgraph
