#pragma once

#include "core/play/playback.hpp"

namespace loopgraph {

struct Rehearsal {
    std::optional<std::string> failure;  ///< The line that ended the play.
    std::optional<Halt> halt;

    bool hasPassed() const { return !failure && !halt; }
};

/// Runs a play file as a test, for as long as `goesOn` agrees. Each step is drawn, to no screen, so that a
/// body's faults in drawing show too. The options must start from optionsFor() the play.
Rehearsal rehearse(std::shared_ptr<const Program> program, const Play& play, RunOptions options,
                   const std::function<bool()>& goesOn = {});

}  // namespace loopgraph
