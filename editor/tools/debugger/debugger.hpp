#pragma once

#include <set>

#include "editor/tools/debugger/background_replay.hpp"
#include "editor/tools/debugger/watched_host.hpp"

namespace loopgraph {

struct Breakpoints {
    std::set<LoopId> loops;  ///< When one comes on top.
    std::set<TransitionId> rules;
    std::vector<std::string> conditions;  ///< When one becomes true.
};

/// Decides when a time machine moves: live, along its recording, or not at all. It reads no clock.
class Debugger final : private RunObserver {
public:
    /// How a play file is shown once it has been read in.
    enum class OpenMode : std::uint8_t {
        PausedAtItsEnd,
        PlayingOnFromItsEnd,
        MoveByMove,  ///< From its start and without bodies, slowly enough to follow.
    };

    /// `observer` hears what the present run does, step 0 included.
    Debugger(const LoadedGame& game, std::uint64_t seed, RunObserver& observer, const Bodies& bodies = {});

    TimeMachine& machine() const { return *machine_; }
    const Run& run() const { return machine_->run(); }

    /// Takes the steps that are due.
    Pace advance(Microseconds now);
    /// What a player does. A press during a replay takes the run over.
    void queue(Input input);
    /// A signal by hand or a typed line: it takes the run over, and while paused takes a step as well.
    void give(Input input);
    /// Sets a variable, and forgets what lies ahead. Throws EvaluationError.
    void assign(const std::string& assignment);

    bool isPaused() const { return paused_; }
    void setPaused(bool paused);
    double speed() const { return speed_; }
    void setSpeed(double speed);
    void setBreakpoints(Breakpoints breakpoints);

    // Each of these pauses.
    void stepForward();
    void stepBack() { seek(machine_->goal() - 1); }
    void seek(std::int64_t step);
    void seekNextChange();
    void seekPreviousChange();

    /// Forgets what lies ahead, and plays on from here.
    void goLive();
    /// Likewise, after closing the game and starting it again, as a player who comes back the next day does.
    void relaunch();

    /// Plays the same input under another game, up to the same step or to the first that differs. If it stops
    /// short, the next change aims at the old step again, unless the user has moved meanwhile.
    void changeGame(const LoadedGame& game);
    /// Starts a loop again under the latest game, with the stack and variables that it was entered with, and
    /// plays on. It is the top loop, or the one that was on top before a change of the game led elsewhere.
    void restartLoop();
    /// That loop's name, if a change of the game has just led the replay elsewhere.
    std::optional<std::string> loopLeftBehind() const;
    /// Replaces the run with the play of that file, as far as it goes in this game.
    void open(const Source& playFile, OpenMode mode);

    /// As TimeMachine::keepPlayIn(), for this play and those that replace it.
    void keepPlayIn(const std::string& path);
    /// Replaces the run with a play that was kept so, and pauses at that step.
    void resume(const Source& keptPlay, std::int64_t step);

    /// Replaces the run with that of the host which records to that file, now or later. Watching ends when
    /// the user takes the run over.
    void watch(const std::string& path);
    bool isWatching() const { return machine_->isOpenEnded(); }
    /// Call it about once a frame while watching. Says whether it has stepped, or has anything else to show.
    bool followHost();
    /// What the user should know of the watched host.
    std::string hostStatus() const { return isWatching() ? host_->status() : ""; }
    /// Empty unless a C++ body has played differently the second time.
    std::string repeatStatus() const;

    /// While a seek, a change or an opening is under way, the old moment stays and work() must be called.
    bool isBusy() const { return replay_ || machine_->isSeeking(); }
    /// Whether it has gone on for long enough to be worth a progress bar.
    bool hasWorkedLong() const { return isBusy() && workCalls_ > 10; }
    /// From 0 to 1; nothing if its end is not known.
    std::optional<double> progress() const;
    void cancelWork();
    /// Returns within a frame or two.
    void work();

    /// Why it has paused, or what else the user should know. Cleared by moving on.
    const std::string& message() const { return message_; }

private:
    void happened(const TraceEvent& event) override;
    void stepped(std::optional<Microseconds> dt) override;

    /// Reads the recording from its start again.
    void rejoinHost(std::optional<std::int64_t> pauseAt);
    void catchUpWithHost();
    void replayInBackground(const std::function<BackgroundReplay::Result(BackgroundReplay::Control&)>& job);
    void replaceMachine(std::unique_ptr<TimeMachine> machine);
    void adopt(BackgroundReplay::Result result);
    /// The present play, made fit for a changed game.
    Play playFor(const Program& program) const;
    Pace advanceMoveByMove(Microseconds time);
    void pauseBecause(const std::string& reason);
    /// Gives a condition that has just become true, if one has.
    const std::string* updateConditions();

    RunObserver& observer_;
    DebuggedGame latestGame_;
    std::unique_ptr<TimeMachine> machine_;
    std::optional<BackgroundReplay> replay_;
    std::optional<OpenMode> openMode_;  // What that replay is for, if not for a changed game.
    std::optional<ReturnPoint> returnPoint_;
    std::optional<WatchedHost> host_;
    std::optional<std::int64_t> stepAfterJoining_;
    Breakpoints breakpoints_;
    std::vector<bool> conditionsHeld_;
    std::optional<Microseconds> nextMove_;
    std::string message_;
    std::string playFile_;
    double speed_ = 1;
    int workCalls_ = 0;
    bool paused_ = false;
    bool resumesAtReturnPoint_ = false;
    bool isMoveByMove_ = false;
    bool hasFired_ = false;
    bool hasDiverged_ = false;  // In the last replay.
};

}  // namespace loopgraph
