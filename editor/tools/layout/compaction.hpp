#pragma once

#include "editor/tools/geometry/diagram_geometry.hpp"
#include "editor/tools/layout/block.hpp"

namespace loopgraph::layout {

/// Layers keep room for labels and arrows that may end up elsewhere. Given the picture of a block at the
/// origin, this cuts out each row and column that arrows only pass through.
Block compacted(Block block, const DiagramGeometry& picture);

}  // namespace loopgraph::layout
