#pragma once

#include <stop_token>

#include "editor/debugger/replica.hpp"

namespace loopgraph {

struct Trials {
    struct Trial {
        std::string path;
        std::optional<std::string> failure;
    };

    std::vector<Trial> trials;
    std::vector<bool> fired;  ///< By RuleId, in any of them.
};

/// Runs play files as `loopgraph test` does, drawing to no screen.
Trials runTrials(const Setup& setup, const std::vector<std::string>& paths, const std::stop_token& stop);

}  // namespace loopgraph
