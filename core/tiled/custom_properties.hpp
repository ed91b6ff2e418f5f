#pragma once

#include "core/tiled/element.hpp"
#include "loopgraph/tiled_map.hpp"

namespace loopgraph::tiled {

/// Lays the element's class and custom properties over those that `info` has.
void readInfo(const Element& element, MapInfo& info, MapBudget& budget);

/// A copy, for `heir` to start from.
Data inherited(const Data& properties, const Element& heir, MapBudget& budget);

}  // namespace loopgraph::tiled
