#pragma once

#include "editor/tools/layout/pieces.hpp"

// Arranging in rows, which takes time in proportion to the number of pieces.

namespace loopgraph::layout {

/// Makes one piece of each long chain among the loops of one group. Its rows run to and fro.
Pieces withChainsWrapped(Pieces pieces, const Graph& graph);

/// The centres of any pieces in rows and columns, with linked ones close together.
std::vector<Point> inRows(const Pieces& pieces, const Graph& graph);

}  // namespace loopgraph::layout
