#pragma once

#include <stop_token>

#include "editor/debugger/replica.hpp"

namespace loopgraph {

/// Runs play files as tests of one game, and notes the transitions that fire in any of them.
class Trials final : private RunObserver {
public:
    struct Outcome {
        std::optional<std::string> failure;  ///< The line that ended the play.
        std::optional<std::string> halt;     ///< The game's run-time error.

        bool hasPassed() const { return !failure && !halt; }
    };

    explicit Trials(Setup setup);

    /// Each step is drawn, to no screen, so that a body's faults in drawing show too.
    Outcome run(const Play& play, RunObserver* listener = nullptr, const std::stop_token& stop = {});

    /// By RuleId.
    const std::vector<bool>& fired() const { return fired_; }

private:
    void happened(const Happening& happening) override;

    Setup setup_;
    std::vector<bool> fired_;
};

}  // namespace loopgraph
