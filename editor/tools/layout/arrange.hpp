#pragma once

#include "editor/tools/layout/block.hpp"

namespace loopgraph::layout {

/// All loops and groups of a game that has some, as one block. It is the best of several layouts.
Block arranged(const LinkGraph& links);

}  // namespace loopgraph::layout
