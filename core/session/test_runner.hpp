#pragma once

#include "core/session/session.hpp"

namespace loopgraph {

struct TestResult {
    std::optional<std::string> failure;  ///< The line that ended the play.
    std::optional<Halt> halt;

    bool hasPassed() const { return !failure && !halt; }
};

/// Runs play files as tests of one game, and notes the transitions that fire in any of them.
class TestRunner final : private RunObserver {
public:
    /// Of the options, it takes the bodies, `runBodies` and `onWarning`.
    explicit TestRunner(LoadedGame game, SessionOptions options = {});

    /// Plays for as long as `goesOn` agrees. Each step is drawn, to no screen, so that errors in `draw` show.
    TestResult run(const Play& play, const std::function<bool()>& goesOn = {});

    /// By TransitionId.
    const std::vector<bool>& fired() const { return fired_; }

private:
    void happened(const TraceEvent& event) override;

    LoadedGame game_;
    SessionOptions options_;
    std::vector<bool> fired_;
};

}  // namespace loopgraph
