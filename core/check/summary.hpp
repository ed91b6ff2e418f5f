#pragma once

#include "core/check/findings.hpp"

namespace loopgraph::search {

/// What holds for every play. `namesRead` are the variables that any search has kept.
std::string describeProof(const Program& program, const Findings& findings,
                          const std::vector<bool>& namesRead, std::size_t states);

// Why a search is not complete, and what to do about it. The graph shows which variables have most values.

std::string describeShortfall(StateSpace& space, const StateGraph& graph, Interruption cause);
std::string describeSampling(const Program& program, NameId sampled);

constexpr std::string_view stoppedAtLeak =
    "The search stopped at the leak, which builds stacks without end. Mend it, and the rest will be checked.";

}  // namespace loopgraph::search
