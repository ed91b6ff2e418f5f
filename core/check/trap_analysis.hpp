#pragma once

#include "core/check/graph.hpp"

// Where play can lead from each state. All of it holds even if the search has stopped short: a state whose
// moves are not all known is taken to lead anywhere.

namespace loopgraph::search {

/// Whether a play may stay for ever where that loop is on top.
bool isHaven(const Program& program, LoopId loop);

struct Traps {
    /// For each trap, nearest first: for each loop that is on top in it, the nearest such state.
    std::vector<std::vector<StateId>> entries;
    /// By state: every play from it ends up in a trap, or quits.
    std::vector<bool> isDoomed;
};

Traps findTraps(const Program& program, const StateGraph& graph, Budget& budget);

enum class Prospect : std::uint8_t {
    Winnable,      ///< But with no `ending` on top.
    LostUnawares,  ///< It is not winnable, and the player can play on.
    Other,
};

/// By state; empty if none is lost unawares.
std::vector<Prospect> findProspects(const Program& program, const StateGraph& graph, Budget& budget);

}  // namespace loopgraph::search
