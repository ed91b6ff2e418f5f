#pragma once

#include <stop_token>

#include "core/ui/rehearsal.hpp"
#include "editor/tools/debugger/replica.hpp"

namespace loopgraph {

/// Runs play files as tests of one game, and notes the transitions that fire in any of them.
class Trials final : private RunObserver {
public:
    explicit Trials(ReplaySetup setup);

    Rehearsal run(const Play& play, RunObserver* listener = nullptr, const std::stop_token& stop = {});

    /// By TransitionId.
    const std::vector<bool>& fired() const { return fired_; }

private:
    void happened(const TraceEvent& traceEvent) override;

    ReplaySetup setup_;
    std::vector<bool> fired_;
};

}  // namespace loopgraph
