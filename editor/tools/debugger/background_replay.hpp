#pragma once

#include <atomic>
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

    /// Plays under a changed game up to the return point, or to the first step that differs from before.
    BackgroundReplay(const LoadedGame& game, const Play& play, const ReturnPoint& point);
    /// Stands where that loop starts. That is on the play's own timeline if the play still comes there with
    /// the same stack and variables, and otherwise at the start of `anew`.
    BackgroundReplay(const LoadedGame& game, const Play& play, const LoopEntry& entry, const Play& anew);
    /// Plays a file as far as it goes in that game. Then it stands at the start, or else at the end or at the
    /// first step that differs from a recording.
    BackgroundReplay(const LoadedGame& game, const Source& playFile, bool runBodies, bool standsAtStart);
    ~BackgroundReplay();

    /// Nothing if it has not finished within that time.
    std::optional<Result> waitFor(Microseconds time);
    /// From 0 to 1; nothing while its end is not known.
    std::optional<double> progress() const;

    struct Control {
        std::atomic<bool> isCancelled = false;
        std::atomic<double> progress = -1;
    };

private:
    std::shared_ptr<Control> control_ = std::make_shared<Control>();
    std::future<Result> result_;
};

}  // namespace loopgraph
