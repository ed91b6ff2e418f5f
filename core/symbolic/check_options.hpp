#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace loopgraph {

struct CheckOptions {
    double seconds = 10;
    std::size_t memoryMiB = 2048;
    std::stop_token stop;
    /// Called about ten times a second with the seconds so far, on the thread that checks.
    std::function<void(double seconds)> progress;
    /// Treats every variable as a counter. That takes small games down the path of large ones, so that tests
    /// can compare it with brute force.
    bool forgetsAllVariables = false;
};

}  // namespace loopgraph
