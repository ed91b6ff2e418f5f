#pragma once

#include "core/symbolic/set_search.hpp"

namespace loopgraph::search {

/// Extends the path to the nearest transition that has not fired, again and again, until none is near. It
/// ends the game only when nothing else is left, and neither relaunches nor meets a fault. `fired` is by
/// transition.
void extendGreedily(StateGraph& graph, StatePath& path, std::vector<bool>& fired);

/// Such plays from the start, for as long as they fire more and the budget lasts.
std::vector<StatePath> playGreedily(StateGraph& graph, std::vector<bool>& fired);

void markFired(const StateGraph& graph, const StatePath& path, std::vector<bool>& fired);

}  // namespace loopgraph::search
