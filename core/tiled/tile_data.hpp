#pragma once

#include <cstdint>
#include <vector>

#include "core/tiled/element.hpp"

namespace loopgraph::tiled {

/// The `count` tiles in the content of `holder`, which is a layer's `data` or one of its chunks.
std::vector<std::uint32_t> decodeTiles(const Element& data, const Element& holder, std::uint64_t count,
                                       MapBudget& budget);

}  // namespace loopgraph::tiled
