#pragma once

#include "editor/tools/layout/pieces.hpp"

namespace loopgraph::layout {

/// All loops and groups of a game that has some, as one piece.
Piece arranged(const Graph& graph);

}  // namespace loopgraph::layout
