#pragma once

#include <functional>

#include "core/runtime/pacer.hpp"

namespace loopgraph {

/// Takes the place of a view's own pacing, as a debugger does.
struct Host {
    /// Takes the steps that are due at that time.
    std::function<Pace(Microseconds now)> advance;
    /// Gets the window's input.
    std::function<void(Input)> queue;
};

}  // namespace loopgraph
