#pragma once

#include "core/ui/production.hpp"
#include "editor/tools/debugger/tape.hpp"

namespace loopgraph {

/// The game that a tape is played on.
struct ReplaySetup {
    std::shared_ptr<const Program> program;
    std::shared_ptr<const Files> files;
    bool runBodies = true;
};

/// One run of a tape, somewhere along it. A run cannot go back, so going back is done with another replica.
class Replica final : private RunObserver {
    // These come before the production, which uses them in step 0.
    RunObserver* watcher_;
    bool hasSaid_ = false;

public:
    Replica(const ReplaySetup& setup, const Tape& tape, RunObserver* watcher = nullptr);

    Production production;

    const Run& run() const { return production.run; }
    std::int64_t step() const { return run().stepNumber(); }
    void setWatcher(RunObserver* watcher) { watcher_ = watcher; }

    /// Sets the variables that were set by hand at this step.
    void catchUp(const Tape& tape);
    /// How long the tape's next step took.
    Microseconds nextDuration(const Tape& tape) const;
    void playStep(const Tape& tape);
    /// Likewise on the way to `goal`, with nobody looking: it keeps the picture only as far as needed there.
    void skipStep(const Tape& tape, std::int64_t goal);

    /// Adds to the tape something that this replica has done itself.
    void record(Tape& tape, Tape::Entry entry);
    void recordDt(Tape& tape, std::optional<Microseconds> dt);
    /// Drops all of the tape that lies ahead.
    void cut(Tape& tape) const;

private:
    void happened(const TraceEvent& traceEvent) override;
    void took(const Input& input) override;
    void assigned(std::string_view assignment) override;
    void stepped(std::optional<Microseconds> dt) override;

    std::size_t next_ = 0;  // The first entry that is not played yet.
    std::optional<Microseconds> dt_;
};

}  // namespace loopgraph
