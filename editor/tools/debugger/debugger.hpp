#pragma once

#include <functional>
#include <set>

#include "core/runtime/pacer.hpp"
#include "editor/tools/debugger/time_machine.hpp"

namespace loopgraph {

struct Breakpoints {
    std::set<LoopId> loops;  ///< When one comes on top.
    std::set<TransitionId> rules;
    std::vector<std::string> conditions;  ///< When one becomes true.
};

/// Decides when a time machine moves: live, along its tape, or not at all. Like a run it is told the time.
class Debugger final : private RunObserver {
public:
    /// How a play file is shown once it has been read in.
    enum class Opening : std::uint8_t {
        PausedAtItsEnd,
        PlayingOnFromItsEnd,
        MoveByMove,  ///< From its start, slowly enough to follow.
    };

    /// `observer` hears what the present run does, step 0 included.
    Debugger(const ReplaySetup& setup, std::uint64_t seed, RunObserver& observer);

    TimeMachine& machine() const { return *machine_; }
    const Run& run() const { return machine_->run(); }

    /// Takes the steps that are due.
    Pace advance(Microseconds now);
    /// What a player does. A press during a replay takes the run over.
    void queue(Input input);
    /// A signal by hand or a typed line: it takes the run over, and while paused takes a step as well.
    void give(Input input);

    bool isPaused() const { return paused_; }
    void setPaused(bool paused);
    double speed() const { return speed_; }
    void setSpeed(double speed);
    void setBreakpoints(Breakpoints breakpoints);

    // Each of these pauses.
    void stepForward();
    void stepBack();
    void seek(std::int64_t step);
    void seekNextMark();
    void seekPreviousMark();

    /// Forgets what lies ahead, and plays on from here.
    void goLive();

    /// Plays the same input under another game, up to the same moment or to where the two plays part.
    void changeGame(const ReplaySetup& setup);
    /// Replaces the run with the play of that file, as far as it goes in this game.
    void open(const ReplaySetup& setup, const Source& playFile, Opening opening);

    /// Long work is done bit by bit, by work(). Until it ends the old moment stays.
    bool isBusy() const { return successor_ || machine_->isTravelling(); }
    /// Whether it has gone on for long enough to be worth a progress bar.
    bool hasWorkedLong() const { return isBusy() && stints_ > 5; }
    /// From 0 to 1; nothing if its end is not known.
    std::optional<double> progress() const;
    void cancelWork();
    void work();

    /// Why it has paused, or what else the user should know. Cleared by moving on.
    const std::string& news() const { return news_; }

private:
    void happened(const TraceEvent& traceEvent) override;
    void stepped(std::optional<Microseconds> dt) override;

    void adoptOpenedPlay();
    void adoptChangedGame();
    void adopt();
    Pace replay(Microseconds time);
    void breakFor(const std::string& reason);
    /// Says which has just become true.
    const std::string* noteConditions();

    RunObserver& observer_;
    std::unique_ptr<TimeMachine> machine_;
    std::unique_ptr<TimeMachine> successor_;
    std::optional<Opening> opening_;  // What the successor is for, if not for a changed game.
    std::string unreadLine_;
    Breakpoints breakpoints_;
    std::vector<bool> conditionsHeld_;
    Pacer pacer_;
    std::optional<Microseconds> replayedUntil_;
    std::string news_;
    double speed_ = 1;
    int stints_ = 0;
    bool paused_ = false;
    bool dwells_ = false;
    bool hasFired_ = false;
};

}  // namespace loopgraph
