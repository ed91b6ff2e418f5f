#pragma once

#include "editor/tools/layout/block.hpp"

// Arrangements in rows, for the shapes that layers would make too long or too wide.

namespace loopgraph::layout {

/// The canvas that a picture should fit with its labels still legible: that of a small laptop.
constexpr Size smallCanvas{850, 560};

/// Makes one block of each long chain among the blocks of one group. Its rows run to and fro.
Blocks withChainsWrapped(Blocks blocks, const LinkGraph& links);

/// Makes one block of each fan in one group: many loops that are linked to the same loop and to no other.
Blocks withFansPacked(Blocks blocks, const LinkGraph& links);

/// The blocks of one group in rows, in their order, with so much room between them.
Block packedInRows(const Blocks& blocks, Size gap);

}  // namespace loopgraph::layout
