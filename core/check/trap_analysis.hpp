#pragma once

#include "core/check/exploration.hpp"

// Where play can lead from each state. The results are true even if the search has stopped short, since a
// state whose moves are not all known is assumed to lead anywhere.

namespace loopgraph::search {

struct Traps {
    /// For each trap, nearest first: for each loop that is on top in it, the nearest such state.
    std::vector<std::vector<StateId>> entries;
    /// By state: every play from it ends in a trap, or quits.
    std::vector<bool> isDoomed;
};

Traps findTraps(const StateGraph& graph);

/// A `Winnable` state has no `ending` on top. A `SoftLocked` one is not winnable, but play can continue.
enum class Winnability : std::uint8_t { Winnable, SoftLocked, Other };

/// By state; empty if no state is soft-locked.
std::vector<Winnability> findWinnability(const StateGraph& graph);

}  // namespace loopgraph::search
