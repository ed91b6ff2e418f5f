#pragma once

#include "core/check/diagnosis.hpp"

namespace loopgraph::search {

/// What a complete diagnosis proves. `states` is 0 if they were not counted.
std::string describeProof(const Diagnosis& diagnosis, double states);

/// Why the search has stopped short, and what to do about it.
std::string describeInterruption(Exploration& exploration, Interruption cause);

}  // namespace loopgraph::search
