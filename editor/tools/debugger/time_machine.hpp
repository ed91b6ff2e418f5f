#pragma once

#include "core/play/playback.hpp"
#include "editor/tools/debugger/journal.hpp"
#include "editor/tools/debugger/snapshot_pool.hpp"

namespace loopgraph {

/// A run of one game that can go back. What the present replica does at the end of the tape is recorded.
class TimeMachine final : private RunObserver {
public:
    static constexpr std::size_t mostRecords = 2'000'000;

    /// At step 0 of the tape.
    TimeMachine(ReplaySetup setup, Tape tape, RunObserver* listener = nullptr);
    /// Makes its tape by playing the file, which is a journey to its end.
    TimeMachine(ReplaySetup setup, Play play);
    ~TimeMachine() override;

    /// It hears what the present replica does, but nothing of journeys.
    void setListener(RunObserver* listener) { listener_ = listener; }

    const ReplaySetup& setup() const { return setup_; }
    const Tape& tape() const { return tape_; }
    const Journal& journal() const { return journal_; }
    const std::shared_ptr<Replica>& present() const { return present_; }
    Run& run() const { return present_->production.run; }
    SnapshotPool& spares() { return spares_; }
    /// Why the play file stopped short, if it did.
    const std::optional<std::string>& playFailure() const { return playFailure_; }

    /// Whether the tape has a next step. If not, step run() directly.
    bool isInThePast() const { return run().isRunning() && present_->step() < tape_.length; }
    /// Whether it should record no more. A run depends on all its input, so the oldest cannot be dropped.
    bool isFull() const { return tape_.entries.size() + journal_.marks().size() >= mostRecords; }
    void playStep();
    /// Forgets what lies ahead, so that the run can go another way. Keys that the tape held down are let go.
    void takeOver();
    /// Takes over, and sets a variable. Throws EvaluationError.
    void assign(const std::string& assignment);

    /// Sets out for that step. The present stays until travel() arrives.
    void seek(std::int64_t step);
    /// Likewise, but from step 0 whatever has been played.
    void restart(std::int64_t step);
    bool isTravelling() const { return traveller_ != nullptr; }
    /// Goes on for about that long.
    void travel(Microseconds allowance);
    void cancelJourney();
    /// The step that it is bound for, or is at.
    std::int64_t goal() const { return isTravelling() ? goal_ : present_->step(); }
    /// How far the journey has come.
    std::int64_t travelled() const { return (traveller_ ? traveller_ : present_)->step(); }

private:
    void happened(const TraceEvent& traceEvent) override;
    void took(const Input& input) override;
    void assigned(std::string_view assignment) override;
    void stepped(std::optional<Microseconds> dt) override;

    Replica& active() const { return traveller_ ? *traveller_ : *present_; }
    /// Says whether the journey goes on.
    bool travelOneStep();
    void cut();

    ReplaySetup setup_;
    Tape tape_;
    Journal journal_;
    RunObserver* listener_ = nullptr;
    std::shared_ptr<Replica> present_;
    std::shared_ptr<Replica> traveller_;
    std::int64_t goal_ = 0;
    Play play_;
    std::optional<Playback> playback_;
    std::optional<std::string> playFailure_;
    SnapshotPool spares_;
};

}  // namespace loopgraph
