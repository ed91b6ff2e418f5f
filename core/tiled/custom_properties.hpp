#pragma once

#include <optional>
#include <string_view>

#include "core/tiled/element.hpp"
#include "loopgraph/tiled_map.hpp"

namespace loopgraph::tiled {

/// Lays the element's class and custom properties over those that `info` has.
void readInfo(const Element& element, MapInfo& info, MapBudget& budget);

/// One of the properties that decide collisions. In Tiled a new property is a text unless its type is
/// changed, and old maps have no other type, so `true` and `1` count as texts and numbers too.
std::optional<bool> flagIn(const Data& properties, std::string_view name);

/// A copy, for `heir` to start from.
Data inherited(const Data& properties, const Element& heir, MapBudget& budget);

}  // namespace loopgraph::tiled
